-- Adds events.jsonl to the table docl_events, in DuckDB.

CREATE TABLE IF NOT EXISTS docl_events (arrival bigint, loaded timestamptz, e json);

-- A text may hold half of a surrogate pair, which the JSON type refuses. So lines are read as text.
INSERT INTO docl_events
SELECT (SELECT coalesce(max(arrival), 0) FROM docl_events) + ordinality, now(),
       regexp_replace(line, '\\ud[89a-f][0-9a-f]{2}', '\\ufffd', 'g')
FROM read_csv('events.jsonl', columns = {line: 'text'}, delim = e'\x01', quote = '', escape = '',
              header = false, auto_detect = false, max_line_size = 64_000_000,
              buffer_size = 128_000_000) WITH ORDINALITY
WHERE line <> '';

-- Postgres's names for these, so that answers.sql serves both.
CREATE OR REPLACE MACRO jsonb_array_elements(list) AS TABLE SELECT unnest(json_extract(list, '$[*]')) AS value;
CREATE OR REPLACE MACRO jsonb_array_elements_text(list) AS TABLE SELECT unnest(json_extract_string(list, '$[*]')) AS value;
