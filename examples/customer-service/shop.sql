CREATE TABLE products (name TEXT, in_stock INTEGER);
INSERT INTO products VALUES ('Desk lamp', 12), ('Kettle', 0);

CREATE TABLE orders (id TEXT, customer TEXT, product TEXT, status TEXT);
INSERT INTO orders VALUES ('A-101', '0042', 'Desk lamp', 'shipped'), ('A-102', '0077', 'Kettle', 'awaiting stock');
