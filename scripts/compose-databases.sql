-- PostgreSQL's container runs this once, when docker-compose.yaml first creates its volume.
CREATE DATABASE dgs;
CREATE DATABASE shop;
CREATE DATABASE warehouse;
