"""Views for analysts, and the functions with which they and `search` read payloads. docs/auditing.md lists them."""

from alembic import op

revision = "0003"
down_revision = "0002"

# Bodies given with RETURN are bound when they are made, so an index on them does not depend on the search path.
FUNCTIONS = [
    # Once \\ and \" are spelled as \u escapes, each backslash starts an escape and each quote starts or ends a string.
    r"""
    CREATE FUNCTION reactq_mended_strings(stored text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN regexp_replace(
        replace(replace(stored, '\\', '\u005c'), '\"', '\u0022'), '\\u(0000|d[89a-f][0-9a-f]{2})', '�', 'g')
    """,
    r"""
    CREATE FUNCTION reactq_json(stored text) RETURNS jsonb LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN CASE
        WHEN stored NOT LIKE '%\\u%' AND stored NOT LIKE '%NaN%' AND stored NOT LIKE '%Infinity%' THEN stored
        ELSE (
            SELECT string_agg(
                CASE WHEN mod(n, 2) = 0 THEN part ELSE regexp_replace(part, 'NaN|-?Infinity', 'null', 'g') END,
                '"' ORDER BY n)
            FROM string_to_table(reactq_mended_strings(stored), '"') WITH ORDINALITY AS parts (part, n))
    END::jsonb
    """,
    r"""
    CREATE FUNCTION reactq_text(payload jsonb) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN concat_ws(
        E'\n',
        coalesce(payload ->> 'fault', payload ->> 'text', payload ->> 'tool', payload ->> 'agent', payload ->> 'by'),
        payload ->> 'reason',
        (SELECT string_agg(leaf #>> '{}', E'\n') FROM jsonb_path_query(payload -> 'args', 'strict $.**') AS leaf
         WHERE jsonb_typeof(leaf) NOT IN ('object', 'array')))
    """,
    # pg_trgm finds no trigrams in Chinese under the C locale, nor in a word of two characters under any.
    # So the index also gets all that is not ASCII, in hex.
    r"""
    CREATE FUNCTION reactq_hex(words text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN encode(convert_to(regexp_replace(words, '[\x01-\x7f]+', '', 'g'), 'UTF8'), 'hex')
    """,
    r"""
    CREATE FUNCTION reactq_search_key(stored text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE COST 1000
    RETURN (SELECT words || ' ' || reactq_hex(words) FROM lower(reactq_text(reactq_json(stored))) AS words)
    """,
]

VIEWS = [
    """
    CREATE VIEW job_results AS
    SELECT j.id AS job, j.batch_id AS batch, b.name AS batch_name, j.position AS row_number,
        CASE WHEN j.status = 'queued' AND b.paused IS NOT NULL THEN 'paused' ELSE j.status END AS status,
        reactq_json(j.question) #>> '{}' AS question, reactq_json(j.answer) #>> '{}' AS answer,
        reactq_json(j.value) AS value, reactq_json(j.error) #>> '{}' AS error, reactq_json(j.warnings) AS warnings,
        reactq_json(r.fields) AS fields, j.model_calls, j.tokens, CASE WHEN j.unpriced = 0 THEN j.cost END AS cost,
        b.currency, j.attempt AS attempts, j.continues, j.parent, j.agent, j.finished_at
    FROM jobs j JOIN batches b ON b.id = j.batch_id
        LEFT JOIN rows r ON r.batch_id = j.batch_id AND r.position = j.position
    """,
    """
    CREATE VIEW trail_steps AS
    SELECT j.batch_id AS batch, s.job, s.seq, s.kind, s.at, s.attempt, s.worker,
        reactq_json(s.payload) ->> 'tool' AS tool, reactq_text(reactq_json(s.payload)) AS text,
        reactq_json(s.payload) AS payload, s.salt IS NULL AS erased
    FROM steps s JOIN jobs j ON j.id = s.job
    """,
    """
    CREATE VIEW model_calls AS
    SELECT j.batch_id AS batch, s.job, s.seq, s.at, s.name AS model,
        reactq_json(s.payload) #>> '{raw,model}' AS served_by, reactq_json(s.payload) ->> 'text' AS text,
        s.failed, s.tries, s.duration_ms, s.wait_ms, s.input_tokens, s.output_tokens, s.cost
    FROM steps s JOIN jobs j ON j.id = s.job
    WHERE s.name IS NOT NULL AND s.kind IN ('thought', 'failure', 'trim', 'history', 'fallback')
    """,
    # An action may be in an earlier job than its observation, if a retry came between them.
    """
    CREATE VIEW tool_calls AS
    SELECT j.batch_id AS batch, s.job, s.seq, s.at, coalesce(s.name, reactq_json(s.payload) ->> 'tool') AS tool,
        (SELECT reactq_json(a.payload) -> 'args' FROM steps a
         WHERE a.job IN (s.job, j.continues) AND a.kind = 'action'
            AND reactq_json(a.payload) -> 'call' = reactq_json(s.payload) -> 'call'
         ORDER BY a.job DESC LIMIT 1) AS args,
        reactq_json(s.payload) ->> 'text' AS result,
        coalesce(s.failed, (reactq_json(s.payload) -> 'failed')::boolean, false) AS failed,
        s.tries, s.duration_ms, s.wait_ms, s.cost
    FROM steps s JOIN jobs j ON j.id = s.job
    WHERE s.kind = 'observation'
    """,
]


def upgrade() -> None:
    for statement in FUNCTIONS + VIEWS:
        op.execute(statement)
