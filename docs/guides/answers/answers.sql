-- Builds the schema docl_answers afresh from docl_events, in DuckDB or Postgres.

BEGIN;
DROP SCHEMA IF EXISTS docl_answers CASCADE;
CREATE SCHEMA docl_answers;

-- The rows of docl_events that stand: the latest run of each part of each article's latest version.
CREATE TABLE docl_answers.standing AS
WITH headers AS (
  SELECT arrival, loaded, e ->> 'docId' AS doc_id, e ->> 'kind' AS kind,
         (e ->> 'part')::bigint AS part, coalesce(e ->> 'origin', e ->> 'id') AS origin,
         coalesce((e -> 'chunk' ->> 'index')::int, 0) AS chunk,
         coalesce((e -> 'chunk' ->> 'count')::int, 1) AS chunks,
         (e ->> 'time')::timestamptz AS written, (e ->> 'retaggedAt')::timestamptz AS retagged,
         (e ->> 'published')::timestamptz AS published
  FROM docl_events WHERE (e ->> 'kind') IN ('document', 'retraction')
),
-- An event's first chunk is its head, and the others follow it.
pieces AS (
  SELECT *, max(arrival) FILTER (WHERE chunk = 0) OVER (PARTITION BY doc_id ORDER BY arrival) AS head
  FROM headers
),
-- The latest run of each event. It takes the place that the first run had in the stream.
runs AS (
  SELECT DISTINCT ON (doc_id, origin) *,
         coalesce(max(arrival) FILTER (WHERE retagged IS NULL) OVER same, min(arrival) OVER same) AS place
  FROM pieces WHERE chunk = 0
  WINDOW same AS (PARTITION BY doc_id, origin)
  ORDER BY doc_id, origin, retagged DESC NULLS LAST, arrival DESC
),
-- Part 0 starts a version, and so does a retraction, whose part is 0.
versions AS (
  SELECT *,
         count(*) FILTER (WHERE part = 0) OVER (PARTITION BY doc_id ORDER BY written NULLS FIRST, place) AS version,
         count(*) FILTER (WHERE part = 0) OVER (PARTITION BY doc_id) AS last_version,
         bool_or(kind = 'retraction') OVER (PARTITION BY doc_id) AS was_retracted
  FROM runs
),
-- Where there is one version only, a part that overtook part 0 belongs to it too.
parts AS (
  SELECT DISTINCT ON (doc_id, part) *
  FROM versions
  WHERE kind = 'document' AND (version = last_version OR (last_version = 1 AND NOT was_retracted))
  ORDER BY doc_id, part, written DESC NULLS LAST, place DESC
)
SELECT DISTINCT ON (p.head, c.chunk) c.arrival, p.doc_id, p.part, c.chunk, p.published,
       coalesce(p.written, p.loaded) AS seen
FROM parts p JOIN pieces c ON c.head = p.head AND c.chunks = p.chunks
ORDER BY p.head, c.chunk, c.arrival;

-- One row for each article, with the story that it is a copy of.
CREATE TABLE docl_answers.articles AS
WITH RECURSIVE dated AS (
  SELECT doc_id, coalesce(min(published), min(seen)) AS published
  FROM docl_answers.standing GROUP BY doc_id
),
numbered AS (
  SELECT *, row_number() OVER (ORDER BY published, doc_id) AS n FROM dated
),
starts AS (
  SELECT DISTINCT ON (doc_id) doc_id, coalesce(e -> 'meta' ->> 'url', e -> 'meta' ->> 'link') AS url,
         e -> 'fingerprints' AS fingerprints
  FROM docl_answers.standing JOIN docl_events USING (arrival)
  ORDER BY doc_id, part, chunk
),
headlines AS (
  SELECT DISTINCT ON (doc_id) doc_id, left(e -> 'messages' -> 0 ->> 'text', 200) AS headline
  FROM docl_answers.standing JOIN docl_events USING (arrival)
  WHERE (e -> 'messages' -> 0 ->> 'text') IS NOT NULL
  ORDER BY doc_id, part, chunk
),
prints AS (
  SELECT DISTINCT n, f.value AS print
  FROM starts JOIN numbered USING (doc_id), jsonb_array_elements_text(fingerprints) AS f(value)
),
-- For each copy, the earliest article that shares six fingerprints with it.
copied AS (
  SELECT n, min(earlier) AS earlier
  FROM (SELECT a.n, b.n AS earlier FROM prints a JOIN prints b ON a.print = b.print AND b.n < a.n
        GROUP BY a.n, b.n HAVING count(*) >= 6) AS pairs
  GROUP BY n
),
stories (n, story) AS (
  SELECT n, doc_id FROM numbered WHERE NOT EXISTS (SELECT 1 FROM copied WHERE copied.n = numbered.n)
  UNION ALL
  SELECT copied.n, story FROM copied JOIN stories ON stories.n = copied.earlier
)
SELECT doc_id, story, published, min(published) OVER (PARTITION BY story) AS first_published,
       headline, url
FROM numbered JOIN stories USING (n) JOIN starts USING (doc_id) LEFT JOIN headlines USING (doc_id);

CREATE TABLE docl_answers.named AS
SELECT doc_id, g.value AS g
FROM docl_answers.standing JOIN docl_events USING (arrival),
     jsonb_array_elements(e -> 'groups') AS g(value);

-- One row for each article and each thing that it names.
CREATE TABLE docl_answers.mentions AS
SELECT doc_id, coalesce(g ->> 'id', 'name:' || lower(g ->> 'name')) AS id,
       max(coalesce(g -> 'link' ->> 'name', g ->> 'name')) AS name, max(g -> 'link' ->> 'kind') AS kind,
       bool_or(coalesce(g ->> 'role', g ->> 'type') IN ('person', 'organisation', 'PER', 'ORG')) AS is_actor,
       sum((g ->> 'count')::int) AS times, max((g ->> 'salience')::float8) AS salience
FROM docl_answers.named GROUP BY 1, 2;

-- The same for each entry of the watchlist.
CREATE TABLE docl_answers.client_mentions AS
SELECT doc_id, client, max((g ->> 'salience')::float8) AS salience
FROM (
  SELECT doc_id, g, g ->> 'watched' AS client FROM docl_answers.named
  UNION ALL
  SELECT doc_id, g, m.value ->> 'id' FROM docl_answers.named, jsonb_array_elements(g -> 'matches') AS m(value)
) AS matched
WHERE client IS NOT NULL GROUP BY 1, 2;

DROP TABLE docl_answers.named;

-- For each client and day, a row for each story, under the day's first copy of it.
CREATE VIEW docl_answers.briefing AS
SELECT DISTINCT ON (client, published::date, story)
       client, published::date AS day, story, headline, url,
       max(salience) OVER copies AS salience, count(*) OVER copies AS copies,
       first_published::date = published::date AS is_new
FROM docl_answers.client_mentions JOIN docl_answers.articles USING (doc_id)
WINDOW copies AS (PARTITION BY client, published::date, story)
ORDER BY client, published::date, story, published, doc_id;

-- A story counts once, in the week in which it first ran, for each client that it is about.
CREATE VIEW docl_answers.share_of_voice AS
SELECT week, client, stories, round(100.0 * stories / sum(stories) OVER (PARTITION BY week), 1) AS percent
FROM (
  SELECT date_trunc('week', first_published)::date AS week, client, count(DISTINCT story) AS stories
  FROM docl_answers.client_mentions JOIN docl_answers.articles USING (doc_id)
  WHERE salience >= 0.7 GROUP BY 1, 2
) AS weekly;

-- For each thing, the people and organisations that are named with it.
CREATE VIEW docl_answers.named_with AS
SELECT a.id, b.id AS other_id, max(b.name) AS other, count(DISTINCT story) AS stories
FROM docl_answers.mentions a
JOIN docl_answers.mentions b ON b.doc_id = a.doc_id AND b.id <> a.id AND b.is_actor
JOIN docl_answers.articles ON articles.doc_id = a.doc_id
GROUP BY a.id, b.id;

COMMIT;
