-- The tables that a loader would fill. Everyone in them is made up.
CREATE SCHEMA raw;
CREATE TABLE raw.customers (id integer PRIMARY KEY, name text, email text, referred_by integer);
CREATE TABLE raw.orders (id integer PRIMARY KEY, user_id integer, ordered_on date, note text);
CREATE TABLE raw.payments (id integer PRIMARY KEY, order_id integer, cents integer, receipt text);

INSERT INTO raw.customers VALUES
    (7001, 'Ada Moss', 'ada@example.test', NULL),
    (7002, 'Kit Birch', 'Kit@example.test', 7001),
    (7003, 'Noor Vale', 'noor@example.test', 7002);
INSERT INTO raw.orders VALUES
    (8001, 7001, '2026-03-01', 'for ada'),
    (8002, 7002, '2026-03-01', 'for kit'),
    (8003, 7002, '2026-03-02', 'for kit again'),
    (8004, 7003, '2026-03-02', 'for noor');
INSERT INTO raw.payments VALUES
    (9001, 8001, 1200, 'paid by ada'),
    (9002, 8002, 450, 'paid by kit'),
    (9003, 8003, 990, 'paid by kit again'),
    (9004, 8004, 300, 'paid by noor');
