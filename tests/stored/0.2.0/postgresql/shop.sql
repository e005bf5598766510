SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.dgs_backup_6360baad1422b8ab (
    email text
);
CREATE TABLE public.guests (
    id integer,
    email text
);
CREATE TABLE public.leads (
    email text
);
CREATE TABLE public.logins (
    at date
);
CREATE TABLE public.people (
    id integer NOT NULL,
    email text,
    name text
);
CREATE TABLE public.tickets (
    id integer,
    gone integer
);
CREATE TABLE public.visits (
    email text
);
INSERT INTO public.dgs_backup_6360baad1422b8ab VALUES
	('ada@example.test'),
	('max@example.test');
INSERT INTO public.guests VALUES
	(1, 'ivy@example.test');
INSERT INTO public.leads VALUES
	('kit@example.test');
INSERT INTO public.logins VALUES
	('1999-01-01'),
	(NULL);
INSERT INTO public.people VALUES
	(1, 'ada@example.test', 'ada'),
	(2, 'kit@example.test', 'kit'),
	(3, 'max@example.test', 'max'),
	(4, 'noor@example.test', 'noor'),
	(5, 'sam@example.test', 'sam'),
	(6, 'lee@example.test', 'lee'),
	(7, 'zoé@example.test', 'zoé');
INSERT INTO public.tickets VALUES
	(2, 0),
	(1, 1);
INSERT INTO public.visits VALUES
	('ada@example.test'),
	('zoé@example.test');
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);
