SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id integer NOT NULL,
    email text,
    name text
);
CREATE TABLE public.complaints (
    sender text
);
CREATE TABLE public.customers (
    id bigint NOT NULL,
    email text,
    name text
);
CREATE TABLE public.gone (
    guest character varying(80)
);
CREATE TABLE public.guest_list (
    id bigint NOT NULL,
    email text
);
CREATE TABLE public.guests (
    id bigint NOT NULL,
    email text
);
CREATE TABLE public.joined (
    id bigint NOT NULL
);
CREATE TABLE public.late (
    id bigint,
    email text
);
CREATE TABLE public.mailing (
    id bigint,
    email text
);
CREATE TABLE public.revised (
    id bigint NOT NULL,
    email text,
    name text
);
CREATE TABLE public.tickets (
    id bigint NOT NULL,
    gone bigint
);
CREATE TABLE public.typed (
    id bigint NOT NULL,
    amount numeric NOT NULL,
    at timestamp with time zone NOT NULL,
    day date NOT NULL,
    token uuid NOT NULL,
    raw bytea NOT NULL
);
INSERT INTO public.accounts VALUES
	(2, 'kit@example.test', 'kit'),
	(4, 'noor@example.test', 'noor'),
	(5, 'sam@example.test', 'sam'),
	(7, 'zoé@example.test', 'zoé'),
	(1, NULL, NULL),
	(3, NULL, NULL),
	(6, NULL, NULL);
INSERT INTO public.complaints VALUES
	('ada@example.test');
INSERT INTO public.customers VALUES
	(2, 'kit@example.test', 'kit'),
	(4, 'noor@example.test', 'noor'),
	(5, 'sam@example.test', 'sam'),
	(7, 'zoé@example.test', 'zoé');
INSERT INTO public.gone VALUES
	('g1');
INSERT INTO public.guest_list VALUES
	(1, 'someone@example.test');
INSERT INTO public.guests VALUES
	(1, 'someone@example.test');
INSERT INTO public.joined VALUES
	(2),
	(4),
	(5),
	(7);
INSERT INTO public.late VALUES
	(2, 'kit@example.test'),
	(4, 'noor@example.test'),
	(5, 'sam@example.test'),
	(6, 'lee@example.test'),
	(7, 'zoé@example.test');
INSERT INTO public.mailing VALUES
	(2, 'kit@example.test'),
	(4, 'noor@example.test'),
	(5, 'sam@example.test'),
	(7, 'zoé@example.test'),
	(3, 'someone else');
INSERT INTO public.revised VALUES
	(2, 'kit@example.test', 'kit'),
	(4, 'noor@example.test', 'noor'),
	(5, 'sam@example.test', 'sam'),
	(6, 'lee@example.test', 'lee'),
	(7, 'zoé@example.test', 'zoé');
INSERT INTO public.tickets VALUES
	(2, 0);
INSERT INTO public.typed VALUES
	(2, 12.5, '2020-03-01 12:30:00+00', '2020-03-01', '00000000-0000-0000-0000-000000000007', '\x00ff'),
	(4, 12.5, '2020-03-01 12:30:00+00', '2020-03-01', '00000000-0000-0000-0000-000000000007', '\x00ff'),
	(5, 12.5, '2020-03-01 12:30:00+00', '2020-03-01', '00000000-0000-0000-0000-000000000007', '\x00ff'),
	(7, 12.5, '2020-03-01 12:30:00+00', '2020-03-01', '00000000-0000-0000-0000-000000000007', '\x00ff');
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.customers
    ADD CONSTRAINT customers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.guest_list
    ADD CONSTRAINT guest_list_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.guests
    ADD CONSTRAINT guests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.joined
    ADD CONSTRAINT joined_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.revised
    ADD CONSTRAINT revised_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.typed
    ADD CONSTRAINT typed_pkey PRIMARY KEY (id, amount, at, day, token, raw);
