-- psql runs this once, as the superuser. Row-level security binds only an ordinary role.
\getenv password DATABASE_PASSWORD
CREATE ROLE sayso LOGIN PASSWORD :'password';
CREATE DATABASE sayso OWNER sayso;
