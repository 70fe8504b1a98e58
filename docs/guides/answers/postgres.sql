-- Adds events.jsonl to the table docl_events, in Postgres. Run it with psql.
\set ON_ERROR_STOP on

CREATE TABLE IF NOT EXISTS docl_events (
  arrival bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  loaded timestamptz NOT NULL DEFAULT now(),
  e jsonb NOT NULL
);

-- As CSV with a quote and a delimiter that JSON never has, each line stays as it is.
CREATE TEMP TABLE lines (n bigint GENERATED ALWAYS AS IDENTITY, line text);
\copy lines (line) FROM 'events.jsonl' WITH (FORMAT csv, QUOTE e'\x01', DELIMITER e'\x02', ENCODING 'UTF8')

-- A text may hold a NUL or half of a surrogate pair, which jsonb refuses.
INSERT INTO docl_events (e)
SELECT regexp_replace(line, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')::jsonb
FROM lines WHERE line <> '' ORDER BY n;

DROP TABLE lines;
