SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA dbos;


CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN

    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;

    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;

    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;

    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;

    RETURN v_workflow_id;

EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;


CREATE FUNCTION dbos.notifications_function() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    payload text := NEW.destination_uuid || '::' || NEW.topic;
BEGIN
    PERFORM pg_notify('dbos_notifications_channel', payload);
    RETURN NEW;
END;
$$;


CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);


CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);


CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);


CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);


CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);


CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);


CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);


CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);


CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);


CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);


CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);


CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);


CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);


CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);


CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);


CREATE TABLE public.commands (
    id bigint NOT NULL,
    installation_id bigint NOT NULL,
    repository_id bigint NOT NULL,
    attempt integer NOT NULL,
    issue integer NOT NULL,
    sender text NOT NULL,
    delivery text NOT NULL,
    status text NOT NULL,
    received_at timestamp without time zone NOT NULL,
    finished_at timestamp without time zone,
    skips_queue boolean,
    stage text,
    cancelled_by text,
    result text,
    verdict text,
    admission text,
    thread text,
    reads text,
    event text NOT NULL
);


CREATE TABLE public.comparisons (
    repository_id bigint NOT NULL,
    issue integer NOT NULL,
    pull_request integer NOT NULL,
    content text NOT NULL,
    made_at timestamp without time zone NOT NULL
);


CREATE TABLE public.groundplan_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE public.issues (
    repository_id bigint NOT NULL,
    issue integer NOT NULL,
    title text NOT NULL,
    state text NOT NULL,
    readiness text,
    triage text,
    updated_at timestamp without time zone NOT NULL
);


CREATE TABLE public.model_calls (
    id bigint NOT NULL,
    command_id bigint NOT NULL,
    installation_id bigint NOT NULL,
    repository_id bigint NOT NULL,
    attempt integer NOT NULL,
    tokens_in integer NOT NULL,
    tokens_out integer NOT NULL,
    dollars double precision NOT NULL,
    made_at timestamp without time zone NOT NULL,
    sender text NOT NULL,
    request_digest text NOT NULL,
    reply text
);


CREATE SEQUENCE public.model_calls_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.model_calls_id_seq OWNED BY public.model_calls.id;


CREATE TABLE public.nodes (
    id text NOT NULL,
    seen_at timestamp without time zone NOT NULL
);


CREATE TABLE public.parts (
    write_id bigint NOT NULL,
    number integer NOT NULL,
    tries integer NOT NULL,
    comment_id bigint,
    url text,
    shown_digest text,
    body text NOT NULL
);


CREATE TABLE public.repositories (
    id bigint NOT NULL,
    installation_id bigint NOT NULL,
    seen_in bigint NOT NULL,
    name_key text NOT NULL,
    facts text NOT NULL,
    removed_at timestamp without time zone
);


CREATE TABLE public.revisions (
    repository_id bigint NOT NULL,
    command_id bigint NOT NULL,
    issue integer NOT NULL,
    number integer NOT NULL,
    stored_at timestamp without time zone NOT NULL,
    appeared_at timestamp without time zone NOT NULL,
    content text NOT NULL
);


CREATE TABLE public.sub_issues (
    id bigint NOT NULL,
    repository_id bigint NOT NULL,
    first_asked_by bigint NOT NULL,
    sent_by bigint NOT NULL,
    issue integer NOT NULL,
    line integer NOT NULL,
    tries integer NOT NULL,
    first_asked_at timestamp without time zone NOT NULL,
    step text NOT NULL,
    sent_step text NOT NULL,
    made text
);


CREATE SEQUENCE public.sub_issues_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.sub_issues_id_seq OWNED BY public.sub_issues.id;


CREATE TABLE public.writes (
    id bigint NOT NULL,
    command_id bigint NOT NULL,
    repository_id bigint NOT NULL,
    attempt integer NOT NULL,
    issue integer NOT NULL,
    revision integer,
    status text NOT NULL,
    effect text NOT NULL,
    receipt text
);


CREATE SEQUENCE public.writes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.writes_id_seq OWNED BY public.writes.id;


ALTER TABLE ONLY public.model_calls ALTER COLUMN id SET DEFAULT nextval('public.model_calls_id_seq'::regclass);


ALTER TABLE ONLY public.sub_issues ALTER COLUMN id SET DEFAULT nextval('public.sub_issues_id_seq'::regclass);


ALTER TABLE ONLY public.writes ALTER COLUMN id SET DEFAULT nextval('public.writes_id_seq'::regclass);


INSERT INTO dbos.application_versions VALUES ('00449d7a-c806-4617-9942-2d5391e906c5', '1', 1798315080561, 1798315080561, 'groundplan');


INSERT INTO dbos.dbos_migrations VALUES (142);


INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000014-1', 1, 'admit', 'null', NULL, NULL, 1798315080839, 1798315081025, 'portable_json', 'groundplan', 1798315081053);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000014-1', 1, 'decide', 'null', NULL, NULL, 1798315081112, 1798315082969, 'portable_json', 'groundplan', 1798315082971);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000014-1', 2, 'publish', 'null', NULL, NULL, 1798315082974, 1798315083178, 'portable_json', 'groundplan', 1798315083180);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000020-1', 1, 'admit', 'null', NULL, NULL, 1798315083296, 1798315083354, 'portable_json', 'groundplan', 1798315083356);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000020-1', 1, 'decide', 'null', NULL, NULL, 1798315083426, 1798315083675, 'portable_json', 'groundplan', 1798315083676);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000020-1', 2, 'publish', 'null', NULL, NULL, 1798315083681, 1798315083805, 'portable_json', 'groundplan', 1798315083807);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000024-1', 1, 'admit', 'null', NULL, NULL, 1798315083890, 1798315083943, 'portable_json', 'groundplan', 1798315083944);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000024-1', 1, 'decide', 'null', NULL, NULL, 1798315084002, 1798315084107, 'portable_json', 'groundplan', 1798315084108);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000024-1', 2, 'publish', 'null', NULL, NULL, 1798315084110, 1798315084150, 'portable_json', 'groundplan', 1798315084151);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000027-1', 1, 'admit', 'null', NULL, NULL, 1798315084237, 1798315084277, 'portable_json', 'groundplan', 1798315084280);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000027-1', 1, 'decide', 'null', NULL, NULL, 1798315084322, 1798315084466, 'portable_json', 'groundplan', 1798315084467);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000027-1', 2, 'publish', 'null', NULL, NULL, 1798315084469, 1798315084507, 'portable_json', 'groundplan', 1798315084509);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000030-1', 1, 'admit', 'null', NULL, NULL, 1798315084571, 1798315084627, 'portable_json', 'groundplan', 1798315084633);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000030-1', 1, 'decide', 'null', NULL, NULL, 1798315084680, 1798315084923, 'portable_json', 'groundplan', 1798315084924);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000030-1', 2, 'publish', 'null', NULL, NULL, 1798315084931, 1798315084964, 'portable_json', 'groundplan', 1798315084970);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000033-1', 1, 'admit', 'null', NULL, NULL, 1798315085048, 1798315085103, 'portable_json', 'groundplan', 1798315085105);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000033-1', 1, 'decide', 'null', NULL, NULL, 1798315085139, 1798315085314, 'portable_json', 'groundplan', 1798315085316);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000033-1', 2, 'publish', 'null', NULL, NULL, 1798315085318, 1798315085345, 'portable_json', 'groundplan', 1798315085351);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000036-1', 1, 'admit', 'null', NULL, NULL, 1798315085419, 1798315085466, 'portable_json', 'groundplan', 1798315085474);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000036-1', 1, 'decide', 'null', NULL, NULL, 1798315085507, 1798315085666, 'portable_json', 'groundplan', 1798315085667);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000036-1', 2, 'publish', 'null', NULL, NULL, 1798315085670, 1798315085696, 'portable_json', 'groundplan', 1798315085697);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000039-1', 1, 'admit', 'null', NULL, NULL, 1798315085761, 1798315085803, 'portable_json', 'groundplan', 1798315085806);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000039-1', 1, 'decide', 'null', NULL, NULL, 1798315085852, 1798315085881, 'portable_json', 'groundplan', 1798315085882);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000039-1', 2, 'publish', 'null', NULL, NULL, 1798315085883, 1798315085912, 'portable_json', 'groundplan', 1798315085913);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000042-1', 1, 'admit', 'null', NULL, NULL, 1798315085987, 1798315086118, 'portable_json', 'groundplan', 1798315086125);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000042-1', 1, 'decide', 'null', NULL, NULL, 1798315086168, 1798315086851, 'portable_json', 'groundplan', 1798315086852);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000042-1', 2, 'publish', 'null', NULL, NULL, 1798315086859, 1798315087018, 'portable_json', 'groundplan', 1798315087022);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000046-1', 1, 'admit', 'null', NULL, NULL, 1798315087104, 1798315087163, 'portable_json', 'groundplan', 1798315087166);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000046-1', 1, 'decide', 'null', NULL, NULL, 1798315087216, 1798315087275, 'portable_json', 'groundplan', 1798315087279);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000046-1', 2, 'publish', 'null', NULL, NULL, 1798315087281, 1798315087327, 'portable_json', 'groundplan', 1798315087335);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000049-1', 1, 'admit', 'null', NULL, NULL, 1798315087396, 1798315087459, 'portable_json', 'groundplan', 1798315087461);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000049-1', 1, 'decide', 'null', NULL, NULL, 1798315087500, 1798315087602, 'portable_json', 'groundplan', 1798315087604);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000049-1', 2, 'publish', 'null', NULL, NULL, 1798315087606, 1798315087639, 'portable_json', 'groundplan', 1798315087641);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000052-1', 1, 'admit', 'null', NULL, NULL, 1798315087695, 1798315087768, 'portable_json', 'groundplan', 1798315087771);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000054-1', 1, 'admit', 'null', NULL, NULL, 1798315088068, 1798315088137, 'portable_json', 'groundplan', 1798315088139);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000056-1', 1, 'admit', 'null', NULL, NULL, 1798315088227, 1798315088274, 'portable_json', 'groundplan', 1798315088278);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000056-1', 1, 'decide', 'null', NULL, NULL, 1798315088321, 1798315088579, 'portable_json', 'groundplan', 1798315088580);
INSERT INTO dbos.operation_outputs VALUES ('admissions-00000000004000000059-1', 1, 'admit', 'null', NULL, NULL, 1798315088734, 1798315088799, 'portable_json', 'groundplan', 1798315088801);
INSERT INTO dbos.operation_outputs VALUES ('runs-00000000004000000059-1', 1, 'decide', 'null', NULL, NULL, 1798315088871, 1798315089198, 'portable_json', 'groundplan', 1798315089203);


INSERT INTO dbos.queues VALUES ('ebaef5a8-31ee-42ce-b2d1-ab80fa86e6fe', 'admissions', NULL, 64, NULL, NULL, true, true, 1, 1798315080380, 1798315080374, 'groundplan', NULL, 4, NULL, NULL);
INSERT INTO dbos.queues VALUES ('4c0d7c4e-6591-4298-93e2-19bc73fce5c8', 'runs', NULL, 256, NULL, NULL, true, true, 1, 1798315080416, 1798315080414, 'groundplan', NULL, 50, NULL, NULL);
INSERT INTO dbos.queues VALUES ('30e6639c-6632-4e90-9363-321525555c4f', 'replies', NULL, 64, NULL, NULL, true, true, 1, 1798315080429, 1798315080427, 'groundplan', NULL, 4, NULL, NULL);


INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000014-1', '{"namedArgs":{},"positionalArgs":[4000000014,1]}', 1798315080772);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000014-1', '{"namedArgs":{},"positionalArgs":[4000000014,1]}', 1798315081014);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000020-1', '{"namedArgs":{},"positionalArgs":[4000000020,1]}', 1798315083236);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000020-1', '{"namedArgs":{},"positionalArgs":[4000000020,1]}', 1798315083345);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000024-1', '{"namedArgs":{},"positionalArgs":[4000000024,1]}', 1798315083850);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000024-1', '{"namedArgs":{},"positionalArgs":[4000000024,1]}', 1798315083939);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000027-1', '{"namedArgs":{},"positionalArgs":[4000000027,1]}', 1798315084200);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000027-1', '{"namedArgs":{},"positionalArgs":[4000000027,1]}', 1798315084274);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000030-1', '{"namedArgs":{},"positionalArgs":[4000000030,1]}', 1798315084537);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000030-1', '{"namedArgs":{},"positionalArgs":[4000000030,1]}', 1798315084624);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000033-1', '{"namedArgs":{},"positionalArgs":[4000000033,1]}', 1798315085007);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000033-1', '{"namedArgs":{},"positionalArgs":[4000000033,1]}', 1798315085100);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000036-1', '{"namedArgs":{},"positionalArgs":[4000000036,1]}', 1798315085375);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000036-1', '{"namedArgs":{},"positionalArgs":[4000000036,1]}', 1798315085461);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000039-1', '{"namedArgs":{},"positionalArgs":[4000000039,1]}', 1798315085718);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000039-1', '{"namedArgs":{},"positionalArgs":[4000000039,1]}', 1798315085800);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000042-1', '{"namedArgs":{},"positionalArgs":[4000000042,1]}', 1798315085942);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000042-1', '{"namedArgs":{},"positionalArgs":[4000000042,1]}', 1798315086112);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000046-1', '{"namedArgs":{},"positionalArgs":[4000000046,1]}', 1798315087063);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000046-1', '{"namedArgs":{},"positionalArgs":[4000000046,1]}', 1798315087158);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000049-1', '{"namedArgs":{},"positionalArgs":[4000000049,1]}', 1798315087360);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000049-1', '{"namedArgs":{},"positionalArgs":[4000000049,1]}', 1798315087454);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000052-1', '{"namedArgs":{},"positionalArgs":[4000000052,1]}', 1798315087663);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000052-1', '{"namedArgs":{},"positionalArgs":[4000000052,1]}', 1798315087765);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000054-1', '{"namedArgs":{},"positionalArgs":[4000000054,1]}', 1798315088025);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000056-1', '{"namedArgs":{},"positionalArgs":[4000000056,1]}', 1798315088171);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000056-1', '{"namedArgs":{},"positionalArgs":[4000000056,1]}', 1798315088269);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000059-1', '{"namedArgs":{},"positionalArgs":[4000000059,1]}', 1798315088666);
INSERT INTO dbos.workflow_input VALUES ('runs-00000000004000000059-1', '{"namedArgs":{},"positionalArgs":[4000000059,1]}', 1798315088792);
INSERT INTO dbos.workflow_input VALUES ('admissions-00000000004000000061-1', '{"namedArgs":{},"positionalArgs":[4000000061,1]}', 1798315089315);


INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000014-1', 'null', NULL, 1798315081076);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000014-1', 'null', NULL, 1798315083187);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000020-1', 'null', NULL, 1798315083363);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000020-1', 'null', NULL, 1798315083819);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000024-1', 'null', NULL, 1798315083953);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000024-1', 'null', NULL, 1798315084162);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000027-1', 'null', NULL, 1798315084292);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000027-1', 'null', NULL, 1798315084524);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000030-1', 'null', NULL, 1798315084644);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000030-1', 'null', NULL, 1798315084978);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000033-1', 'null', NULL, 1798315085119);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000033-1', 'null', NULL, 1798315085363);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000036-1', 'null', NULL, 1798315085483);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000036-1', 'null', NULL, 1798315085703);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000039-1', 'null', NULL, 1798315085812);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000039-1', 'null', NULL, 1798315085919);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000042-1', 'null', NULL, 1798315086146);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000042-1', 'null', NULL, 1798315087035);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000046-1', 'null', NULL, 1798315087184);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000046-1', 'null', NULL, 1798315087345);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000049-1', 'null', NULL, 1798315087471);
INSERT INTO dbos.workflow_output VALUES ('runs-00000000004000000049-1', 'null', NULL, 1798315087650);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000052-1', 'null', NULL, 1798315087787);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000054-1', 'null', NULL, 1798315088155);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000056-1', 'null', NULL, 1798315088290);
INSERT INTO dbos.workflow_output VALUES ('admissions-00000000004000000059-1', 'null', NULL, 1798315088824);


INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000014-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315080768, 1798315081076, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315080796, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315081076, 'null', NULL, NULL, false, 'groundplan', '94fbabbb-756a-42ea-9bd2-aac6dcb023e5', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000014-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315081013, 1798315083187, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315081087, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315083187, 'null', NULL, NULL, false, 'groundplan', '13d2a429-59dd-467f-ad72-74f16cec7301', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000020-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315083233, 1798315083363, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315083266, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315083363, 'null', NULL, NULL, false, 'groundplan', '77bad2b1-4ee4-4ac9-858e-875c8cdc9509', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000020-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315083345, 1798315083819, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315083393, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315083819, 'null', NULL, NULL, false, 'groundplan', '55ab8c6b-2da1-4530-9a14-fa9b3ed5f549', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000024-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315083849, 1798315083953, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315083870, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315083953, 'null', NULL, NULL, false, 'groundplan', 'f79d3b21-ff80-41f6-a150-8415e58de97d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000024-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315083938, 1798315084162, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315083973, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315084162, 'null', NULL, NULL, false, 'groundplan', '1c0a57a9-179a-49b6-84ec-7f6fc0aa2fa4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000027-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315084193, 1798315084292, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315084220, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315084292, 'null', NULL, NULL, false, 'groundplan', '4b39c051-3142-4543-b40c-4b5662e401a7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000027-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315084273, 1798315084524, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315084302, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315084524, 'null', NULL, NULL, false, 'groundplan', '9caaed20-08be-4e26-b891-2bdb385c4eed', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000030-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315084536, 1798315084644, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315084555, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315084644, 'null', NULL, NULL, false, 'groundplan', '67600932-e9a8-4a57-838f-d70459c2030e', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000030-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315084621, 1798315084978, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315084659, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315084978, 'null', NULL, NULL, false, 'groundplan', '1cd5c23e-6213-4ab4-9ee6-7f5e67def8e9', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000033-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315085005, 1798315085119, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315085026, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315085119, 'null', NULL, NULL, false, 'groundplan', 'd154db08-f181-4501-92c0-cdf8ed65b46c', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000033-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315085099, 1798315085363, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315085123, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315085363, 'null', NULL, NULL, false, 'groundplan', '89c97402-d360-4bdc-813f-a636e0cc8979', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000036-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315085372, 1798315085483, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315085408, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315085483, 'null', NULL, NULL, false, 'groundplan', '845c4f89-0de5-4e32-811c-d098e2413fa6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000036-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315085461, 1798315085703, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315085486, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315085703, 'null', NULL, NULL, false, 'groundplan', 'a20d8130-b3b7-446d-b90a-0327ea3e048e', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000039-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315085716, 1798315085812, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315085740, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315085812, 'null', NULL, NULL, false, 'groundplan', 'c386473f-0229-4fee-8782-464aaf6811a3', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000039-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315085800, 1798315085919, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315085830, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315085919, 'null', NULL, NULL, false, 'groundplan', '36622b75-d01c-4ea7-9def-98a7dd57bbf6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000042-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315085941, 1798315086146, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315085966, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315086146, 'null', NULL, NULL, false, 'groundplan', 'b113ac3e-60a2-462d-abd5-0b63a40bb436', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000042-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315086112, 1798315087035, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315086146, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315087035, 'null', NULL, NULL, false, 'groundplan', 'ec397fdf-48db-4d05-87ce-1da570c5f533', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000046-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315087063, 1798315087184, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315087084, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315087184, 'null', NULL, NULL, false, 'groundplan', '84d9a4e2-9fd9-48f0-b8b4-c3c8a33342a2', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000046-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315087158, 1798315087345, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315087193, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315087345, 'null', NULL, NULL, false, 'groundplan', '65876561-ef43-414d-9cc3-5d2d422d407e', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000049-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315087356, 1798315087471, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315087381, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315087471, 'null', NULL, NULL, false, 'groundplan', 'f02eafb1-8580-46b3-91ca-9531e2bc0eb1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000049-1', 'SUCCESS', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315087450, 1798315087650, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315087480, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315087650, 'null', NULL, NULL, false, 'groundplan', 'ebd46b50-2573-4048-99fa-5ed29c29851e', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000052-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315087662, 1798315087787, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315087678, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315087787, 'null', NULL, NULL, false, 'groundplan', '7830df69-4fd4-4980-94f2-09a8de01088f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000052-1', 'PENDING', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315087763, 1798315087804, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315087804, NULL, 0, '4000000003', NULL, 'bbfbc113-944b-407b-af34-10868788990e', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'groundplan', 'd7383485-bb49-41f9-ab0b-19a177f6d937', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000054-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315088023, 1798315088155, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315088049, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315088155, 'null', NULL, NULL, false, 'groundplan', 'a41fc0f8-ba40-4eea-87a8-b7652664587d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000056-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315088170, 1798315088290, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315088190, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315088290, 'null', NULL, NULL, false, 'groundplan', '8febc905-066c-439a-ba20-ca95f91f19d4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000056-1', 'PENDING', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315088268, 1798315088299, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315088299, NULL, 0, '4000000003', NULL, '2980d699-7343-4736-9025-d57dc80a2400', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'groundplan', 'f369c3b5-cd90-407f-936a-2858fd977725', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000059-1', 'SUCCESS', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315088664, 1798315088824, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315088703, NULL, 0, '4000000003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798315088824, 'null', NULL, NULL, false, 'groundplan', 'e057bfe5-9999-4883-ad8c-8210f3b9a88b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('runs-00000000004000000059-1', 'PENDING', 'runs', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315088791, 1798315088844, '1', NULL, NULL, NULL, 1, 'runs', NULL, NULL, NULL, 1798315088844, NULL, 0, '4000000003', NULL, 'f2285650-2a59-49ef-b000-c8736cef9dd0', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'groundplan', '47751cfb-2a39-4073-a67c-eac775f1dc02', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('admissions-00000000004000000061-1', 'PENDING', 'admissions', NULL, NULL, NULL, NULL, NULL, NULL, '736e9928838d4b5e875b5f4d611288ed', 1798315089313, 1798315089346, '1', NULL, NULL, NULL, 1, 'admissions', NULL, NULL, NULL, 1798315089346, NULL, 0, '4000000003', NULL, '2433840a-ab22-4f38-83ac-5c995f6da1fd', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'groundplan', '8704ad33-271a-4683-9219-3ad821b1bff3', NULL, NULL, NULL, NULL, NULL);


INSERT INTO public.commands VALUES (4000000014, 4000000003, 4000000001, 1, 1, 'maintainer', '1d6afc28-b29a-43d2-8837-91899f1ee4c1', 'done', '2026-12-26 19:58:00.753607', '2026-12-26 19:58:03.157043', false, NULL, NULL, '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', '{"command":{"name":"plan","options":["comment","label"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment","label"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"1d6afc28-b29a-43d2-8837-91899f1ee4c1","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/1","is_pull_request":false},"comment":{"id":4000000014,"body":"/plan --comment --label","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:05Z","updated_at":"2026-01-01T00:00:05Z","url":"http://127.0.0.1:42189/example/plain/issues/1#issuecomment-4000000014"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000027, 4000000003, 4000000001, 1, 1, 'maintainer', 'fa8065c1-2127-4e90-9b03-63505a7094ee', 'done', '2026-12-26 19:58:04.18357', '2026-12-26 19:58:04.490687', false, NULL, NULL, '{"status":"done","code":"done","reason":"Pull request #8 against revision 2: 1 of 1 planned file touched, 0 files changed outside the plan, no test file planned. The model''s opinion of the steps: 1 \"partly done\".","stage":null}', '{"status":"done","code":"done","reason":"Pull request #8 against revision 2: 1 of 1 planned file touched, 0 files changed outside the plan, no test file planned. The model''s opinion of the steps: 1 \"partly done\".","stage":null}', '{"command":{"name":"plan-check","options":[],"guidance":"","revision":null,"pull_request":{"number":8,"repository":null},"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"fa8065c1-2127-4e90-9b03-63505a7094ee","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":["plan: needs-review"],"url":"http://127.0.0.1:42189/example/plain/issues/1","is_pull_request":false},"comment":{"id":4000000027,"body":"/plan-check #8","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:20Z","updated_at":"2026-01-01T00:00:20Z","url":"http://127.0.0.1:42189/example/plain/issues/1#issuecomment-4000000027"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000049, 4000000003, 4000000004, 1, 1, 'maintainer', '3f971c3c-3511-4d5a-869e-4a8e28bc5252', 'done', '2026-12-26 19:58:07.350954', '2026-12-26 19:58:07.627805', false, NULL, NULL, '{"status":"done","code":"done","reason":"Recorded `/approve`: revision 1 is `needs-review`.","stage":null}', '{"status":"done","code":"done","reason":"Recorded `/approve`: revision 1 is `needs-review`.","stage":null}', '{"command":{"name":"approve","options":[],"guidance":"","revision":1,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"repository","name":".github/groundplan.yml"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[{"name":"plan-ask","help":"Sign off one revision","sources":["draft","needs-review","needs-clarification"],"target":null}],"approvals":{"count":2,"requester_counts":true,"requires":["plan-ask"],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]},"plan-ask":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"9d9e078f491370ba58e3ef03b569a268a5ca2fdf"}', NULL, NULL, '{"delivery":"3f971c3c-3511-4d5a-869e-4a8e28bc5252","installation_id":4000000003,"repository":{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/strict"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/strict/issues/1","is_pull_request":false},"comment":{"id":4000000049,"body":"/approve 1","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:55Z","updated_at":"2026-01-01T00:00:55Z","url":"http://127.0.0.1:42189/example/strict/issues/1#issuecomment-4000000049"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000042, 4000000003, 4000000004, 1, 1, 'maintainer', 'b3c1c536-60d4-46c7-8f3f-601d3b29dd3c', 'done', '2026-12-26 19:58:05.938591', '2026-12-26 19:58:07.007714', false, NULL, NULL, '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', '{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"repository","name":".github/groundplan.yml"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[{"name":"plan-ask","help":"Sign off one revision","sources":["draft","needs-review","needs-clarification"],"target":null}],"approvals":{"count":2,"requester_counts":true,"requires":["plan-ask"],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]},"plan-ask":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"9d9e078f491370ba58e3ef03b569a268a5ca2fdf"}', NULL, NULL, '{"delivery":"b3c1c536-60d4-46c7-8f3f-601d3b29dd3c","installation_id":4000000003,"repository":{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/strict"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/strict/issues/1","is_pull_request":false},"comment":{"id":4000000042,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:45Z","updated_at":"2026-01-01T00:00:45Z","url":"http://127.0.0.1:42189/example/strict/issues/1#issuecomment-4000000042"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000054, 4000000003, 4000000001, 1, 4, 'maintainer', '787495d7-9f62-4571-a80f-cfd578d427a2', 'waiting', '2026-12-26 19:58:08.017528', NULL, false, NULL, NULL, NULL, NULL, '{"command":{"name":"block","options":["label"],"guidance":"Not yet","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["label"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"787495d7-9f62-4571-a80f-cfd578d427a2","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/4","is_pull_request":false},"comment":{"id":4000000054,"body":"/block --label Not yet","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:05Z","updated_at":"2026-01-01T00:01:05Z","url":"http://127.0.0.1:42189/example/plain/issues/4#issuecomment-4000000054"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000020, 4000000003, 4000000001, 1, 1, 'maintainer', '4881a51e-8e6a-4b0c-8c51-375f52782f38', 'done', '2026-12-26 19:58:03.226204', '2026-12-26 19:58:03.79413', false, NULL, NULL, '{"status":"done","code":"done","reason":"Stored revision 2, `needs-review`.","stage":null}', '{"status":"done","code":"done","reason":"Stored revision 2, `needs-review`.","stage":null}', '{"command":{"name":"revise","options":["comment"],"guidance":"Three attempts","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"4881a51e-8e6a-4b0c-8c51-375f52782f38","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":["plan: needs-review"],"url":"http://127.0.0.1:42189/example/plain/issues/1","is_pull_request":false},"comment":{"id":4000000020,"body":"/revise --comment Three attempts","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:10Z","updated_at":"2026-01-01T00:00:10Z","url":"http://127.0.0.1:42189/example/plain/issues/1#issuecomment-4000000020"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000024, 4000000003, 4000000001, 1, 1, 'colleague', '8f513840-2003-4a2e-b809-1d37b0091195', 'done', '2026-12-26 19:58:03.842514', '2026-12-26 19:58:04.139421', false, NULL, NULL, '{"status":"done","code":"done","reason":"Approved revision 2.","stage":null}', '{"status":"done","code":"done","reason":"Approved revision 2.","stage":null}', '{"command":{"name":"approve","options":[],"guidance":"","revision":2,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"8f513840-2003-4a2e-b809-1d37b0091195","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":["plan: needs-review"],"url":"http://127.0.0.1:42189/example/plain/issues/1","is_pull_request":false},"comment":{"id":4000000024,"body":"/approve 2","author":"colleague","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:15Z","updated_at":"2026-01-01T00:00:15Z","url":"http://127.0.0.1:42189/example/plain/issues/1#issuecomment-4000000024"},"sender":"colleague"}');
INSERT INTO public.commands VALUES (4000000033, 4000000003, 4000000001, 1, 2, 'maintainer', 'a6e4ed9c-b2b1-4c79-a176-e35107e87cc2', 'done', '2026-12-26 19:58:05.002614', '2026-12-26 19:58:05.335144', false, NULL, NULL, '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', '{"command":{"name":"plan","options":[],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"a6e4ed9c-b2b1-4c79-a176-e35107e87cc2","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":2,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/2","is_pull_request":false},"comment":{"id":4000000033,"body":"/plan","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:30Z","updated_at":"2026-01-01T00:00:30Z","url":"http://127.0.0.1:42189/example/plain/issues/2#issuecomment-4000000033"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000036, 4000000003, 4000000001, 1, 3, 'maintainer', '3a345d5b-2437-4c01-a15a-0a84c6bc79f8', 'done', '2026-12-26 19:58:05.370575', '2026-12-26 19:58:05.688211', false, NULL, NULL, '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', '{"command":{"name":"plan","options":[],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"3a345d5b-2437-4c01-a15a-0a84c6bc79f8","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/3","is_pull_request":false},"comment":{"id":4000000036,"body":"/plan","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:35Z","updated_at":"2026-01-01T00:00:35Z","url":"http://127.0.0.1:42189/example/plain/issues/3#issuecomment-4000000036"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000030, 4000000003, 4000000001, 1, 2, 'maintainer', '87954e6e-f049-4e09-ba86-47c7d5586c1c', 'done', '2026-12-26 19:58:04.534494', '2026-12-26 19:58:04.951545', false, NULL, NULL, '{"status":"done","code":"done","reason":"Stored the triage.","stage":null}', '{"status":"done","code":"done","reason":"Stored the triage.","stage":null}', '{"command":{"name":"triage","options":[],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"87954e6e-f049-4e09-ba86-47c7d5586c1c","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":2,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/2","is_pull_request":false},"comment":{"id":4000000030,"body":"/triage","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:25Z","updated_at":"2026-01-01T00:00:25Z","url":"http://127.0.0.1:42189/example/plain/issues/2#issuecomment-4000000030"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000046, 4000000003, 4000000004, 1, 1, 'maintainer', 'a6f6df0d-853d-4348-a464-d565adaf5f8e', 'done', '2026-12-26 19:58:07.060628', '2026-12-26 19:58:07.308344', false, NULL, NULL, '{"status":"done","code":"done","reason":"Recorded `/plan-ask`: revision 1 is `needs-review`.","stage":null}', '{"status":"done","code":"done","reason":"Recorded `/plan-ask`: revision 1 is `needs-review`.","stage":null}', '{"command":{"name":"plan-ask","options":[],"guidance":"","revision":1,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"repository","name":".github/groundplan.yml"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[{"name":"plan-ask","help":"Sign off one revision","sources":["draft","needs-review","needs-clarification"],"target":null}],"approvals":{"count":2,"requester_counts":true,"requires":["plan-ask"],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]},"plan-ask":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"9d9e078f491370ba58e3ef03b569a268a5ca2fdf"}', NULL, NULL, '{"delivery":"a6f6df0d-853d-4348-a464-d565adaf5f8e","installation_id":4000000003,"repository":{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/strict"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/strict/issues/1","is_pull_request":false},"comment":{"id":4000000046,"body":"/plan-ask 1","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:50Z","updated_at":"2026-01-01T00:00:50Z","url":"http://127.0.0.1:42189/example/strict/issues/1#issuecomment-4000000046"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000039, 4000000003, 4000000001, 1, 3, 'maintainer', '5cbbf028-bbd5-46c6-9f15-22757468014d', 'done', '2026-12-26 19:58:05.711604', '2026-12-26 19:58:05.901001', false, NULL, NULL, '{"status":"done","code":"done","reason":"Recorded `/block`: revision 1 is `blocked`.","stage":null}', '{"status":"done","code":"done","reason":"Recorded `/block`: revision 1 is `blocked`.","stage":null}', '{"command":{"name":"block","options":[],"guidance":"Wait for the new transport","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', NULL, NULL, '{"delivery":"5cbbf028-bbd5-46c6-9f15-22757468014d","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/3","is_pull_request":false},"comment":{"id":4000000039,"body":"/block Wait for the new transport","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:40Z","updated_at":"2026-01-01T00:00:40Z","url":"http://127.0.0.1:42189/example/plain/issues/3#issuecomment-4000000039"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000052, 4000000003, 4000000001, 1, 4, 'maintainer', 'c0fa2c16-ebe0-4806-b550-e3104f185699', 'running', '2026-12-26 19:58:07.65899', NULL, false, 'design', NULL, NULL, NULL, '{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', '{"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/4","is_pull_request":false},"comments":[],"notes":[]}', NULL, '{"delivery":"c0fa2c16-ebe0-4806-b550-e3104f185699","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/4","is_pull_request":false},"comment":{"id":4000000052,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:00Z","updated_at":"2026-01-01T00:01:00Z","url":"http://127.0.0.1:42189/example/plain/issues/4#issuecomment-4000000052"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000061, 4000000003, 4000000001, 1, 7, 'maintainer', '10ff9b63-9ead-4fc9-b70a-e904ecc56f34', 'received', '2026-12-26 19:58:09.309649', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"delivery":"10ff9b63-9ead-4fc9-b70a-e904ecc56f34","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":7,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/7","is_pull_request":false},"comment":{"id":4000000061,"body":"/plan-help","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:20Z","updated_at":"2026-01-01T00:01:20Z","url":"http://127.0.0.1:42189/example/plain/issues/7#issuecomment-4000000061"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000056, 4000000003, 4000000001, 1, 6, 'maintainer', '3b0cc837-1326-4f62-a03c-27a98562104c', 'running', '2026-12-26 19:58:08.164448', NULL, false, 'publish', NULL, '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', NULL, '{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', '{"issue":{"number":6,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/6","is_pull_request":false},"comments":[],"notes":[]}', NULL, '{"delivery":"3b0cc837-1326-4f62-a03c-27a98562104c","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":6,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/6","is_pull_request":false},"comment":{"id":4000000056,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:10Z","updated_at":"2026-01-01T00:01:10Z","url":"http://127.0.0.1:42189/example/plain/issues/6#issuecomment-4000000056"},"sender":"maintainer"}');
INSERT INTO public.commands VALUES (4000000059, 4000000003, 4000000001, 1, 5, 'maintainer', '3fd40980-cf56-4d48-b9e8-44d9356d9a3e', 'running', '2026-12-26 19:58:08.660404', NULL, false, 'publish', NULL, '{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}', NULL, '{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}', '{"issue":{"number":5,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/5","is_pull_request":false},"comments":[],"notes":[]}', NULL, '{"delivery":"3fd40980-cf56-4d48-b9e8-44d9356d9a3e","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":5,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/5","is_pull_request":false},"comment":{"id":4000000059,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:15Z","updated_at":"2026-01-01T00:01:15Z","url":"http://127.0.0.1:42189/example/plain/issues/5#issuecomment-4000000059"},"sender":"maintainer"}');


INSERT INTO public.comparisons VALUES (4000000001, 1, 8, '{"revision":2,"pull_request":8,"url":"http://127.0.0.1:42189/example/plain/pull/8","steps":[{"id":"S1","title":"Add the retry limit","files":[{"path":"src/client.py","action":"modify","status":"modified","is_test":false}],"opinion":{"judgement":"partly done","reason":"The limit cannot be configured.","citations":[{"path":"src/client.py","number":2,"is_removed":false,"text":"for _ in range(LIMIT):"}],"unverified":0}}],"files":[{"path":"src/client.py","action":"modify","status":"modified","is_test":false}],"unplanned":[],"unplanned_hidden":0,"is_complete":true,"notes":[],"model":"claude-opus-5-5","cost":{"calls":1,"usage":{"input_tokens":34,"cache_write_tokens":943,"cache_read_tokens":0,"output_tokens":74},"dollars":0.006331}}', '2026-12-26 19:58:04.451123');


INSERT INTO public.groundplan_version VALUES ('0001');


INSERT INTO public.issues VALUES (4000000001, 1, 'Retries never stop', '{"revision":2,"review":{"state":"approved","meaning":"approved","computed":"needs-review","requester":"maintainer","block":null,"approvals":[{"command":"approve","by":"colleague","at":"2026-01-01T00:00:15Z","remark":""}],"signals":[]},"approval":{"by":"colleague","at":"2026-01-01T00:00:15Z","revision":2,"digest":"05d813389217eb738b4addd5dda5b4c46dc0d01ea855a10c4e19d7ea7a22a72c","commit":"59a28c600a47a32743bf558aeecf288aea129a0e","approvers":["colleague"],"still_open":["question 1"],"statement":"This approves the plan only. It authorizes no implementation: no code, branch, pull request or deployment."},"changed_by":4000000024,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}', 'approved', NULL, '2026-12-26 19:58:04.097158');
INSERT INTO public.issues VALUES (4000000001, 3, 'Retries never stop', '{"revision":1,"review":{"state":"blocked","meaning":"blocked","computed":"needs-review","requester":"maintainer","block":{"command":"block","by":"maintainer","at":"2026-01-01T00:00:40Z","remark":"Wait for the new transport"},"approvals":[],"signals":[]},"approval":null,"changed_by":4000000039,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}', 'blocked', NULL, '2026-12-26 19:58:05.869622');
INSERT INTO public.issues VALUES (4000000001, 2, 'Retries never stop', '{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[],"signals":[]},"approval":null,"changed_by":4000000033,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}', 'needs-review', '{"kind":"bug","summary":"The client never stops retrying.","missing":[],"duplicates":[],"related":[],"candidates":[],"labels":[],"files":["src/client.py"],"owners":[],"owners_file":null,"assignee":null,"searches":["Retries stop","Retries","stop"],"searched_fully":true,"notes":["The repository has no CODEOWNERS file, so no owner is named."],"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","model":"claude-opus-5-5","cost":{"calls":1,"usage":{"input_tokens":40,"cache_write_tokens":1763,"cache_read_tokens":0,"output_tokens":66},"dollars":0.010295}}', '2026-12-26 19:58:05.304416');
INSERT INTO public.issues VALUES (4000000004, 1, 'Retries never stop', '{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[{"command":"approve","by":"maintainer","at":"2026-01-01T00:00:55Z","remark":""}],"signals":[{"command":"plan-ask","by":"maintainer","at":"2026-01-01T00:00:50Z","remark":""}]},"approval":null,"changed_by":4000000049,"policy":{"source":{"origin":"repository","name":".github/groundplan.yml"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[{"name":"plan-ask","help":"Sign off one revision","sources":["draft","needs-review","needs-clarification"],"target":null}],"approvals":{"count":2,"requester_counts":true,"requires":["plan-ask"],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]},"plan-ask":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}', 'needs-review', NULL, '2026-12-26 19:58:07.597088');
INSERT INTO public.issues VALUES (4000000001, 4, 'Retries never stop', '{"revision":0,"review":null,"approval":null,"changed_by":0,"policy":null}', NULL, NULL, '2026-12-26 19:58:07.747349');
INSERT INTO public.issues VALUES (4000000001, 6, 'Retries never stop', '{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[],"signals":[]},"approval":null,"changed_by":4000000056,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}', 'needs-review', NULL, '2026-12-26 19:58:08.564593');
INSERT INTO public.issues VALUES (4000000001, 5, 'Retries never stop', '{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[],"signals":[]},"approval":null,"changed_by":4000000059,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}', 'needs-review', NULL, '2026-12-26 19:58:09.174712');


INSERT INTO public.model_calls VALUES (1, 4000000014, 4000000003, 4000000001, 1, 2646, 244, 0.017289, '2026-12-26 19:58:02.816574', 'maintainer', '5b5fad85f559ffc7ea63681c0b5cc3bda5cc3478e416ac8508af7929391ffdc5', NULL);
INSERT INTO public.model_calls VALUES (2, 4000000014, 4000000003, 4000000001, 1, 2761, 109, 0.006654, '2026-12-26 19:58:02.903916', 'maintainer', 'facaccb145287e95868fe628adb3aeebfcc472b9a4bb327c924824d1afbdfedc', NULL);
INSERT INTO public.model_calls VALUES (3, 4000000020, 4000000003, 4000000001, 1, 3132, 245, 0.0129592, '2026-12-26 19:58:03.565119', 'maintainer', 'a8be5a3fe2241355bc2efad80ba7532571c512c96624f974e8eac4159ab3450c', NULL);
INSERT INTO public.model_calls VALUES (4, 4000000020, 4000000003, 4000000001, 1, 3090, 109, 0.007808, '2026-12-26 19:58:03.621401', 'maintainer', '45d7748ec4f2b4a81469b80595a3240b2e92207072ca5e003b9ae9975611a5f0', NULL);
INSERT INTO public.model_calls VALUES (5, 4000000027, 4000000003, 4000000001, 1, 977, 74, 0.006331, '2026-12-26 19:58:04.418184', 'maintainer', 'c0e5f421c5c3a7cbeea41c95fd3718bafb9a06c4b40eb8af210ab92569ac1277', NULL);
INSERT INTO public.model_calls VALUES (6, 4000000030, 4000000003, 4000000001, 1, 1803, 66, 0.010295, '2026-12-26 19:58:04.869416', 'maintainer', 'b6f6ad5359e6f51581108c84fdf39cd9fa6a60b64fc4c57920f2afd3fb52fba9', NULL);
INSERT INTO public.model_calls VALUES (8, 4000000033, 4000000003, 4000000001, 1, 2796, 109, 0.006365600000000001, '2026-12-26 19:58:05.286856', 'maintainer', '917f69733af9f97be7173cd782d8d2a9590e365996bf8942363ea9fb96eff32d', NULL);
INSERT INTO public.model_calls VALUES (9, 4000000036, 4000000003, 4000000001, 1, 2646, 167, 0.0094102, '2026-12-26 19:58:05.602823', 'maintainer', '47718c77d707c4a66adfe350b427d3ebdc2d272f6b406161231494ada3d97061', NULL);
INSERT INTO public.model_calls VALUES (10, 4000000036, 4000000003, 4000000001, 1, 2677, 109, 0.006318, '2026-12-26 19:58:05.636339', 'maintainer', '1d922c576ade7e7914dca58ae797717d66c1cd7ea98bac4faf2b79c631474067', NULL);
INSERT INTO public.model_calls VALUES (11, 4000000042, 4000000003, 4000000004, 1, 2653, 167, 0.0094452, '2026-12-26 19:58:06.718442', 'maintainer', '1edfa39796b6181e5a6d7faeee3d5d967dc16b43384ae0420efe008ed21f9947', NULL);
INSERT INTO public.model_calls VALUES (12, 4000000042, 4000000003, 4000000004, 1, 2684, 109, 0.0063208000000000005, '2026-12-26 19:58:06.780249', 'maintainer', 'b0bd775fa05cb2e05dbcdc2b9ecdf8f7f2f22745ad84e859315c97da4f2eb644', NULL);
INSERT INTO public.model_calls VALUES (13, 4000000052, 4000000003, 4000000001, 1, 2646, 167, 0.0094102, '2026-12-26 19:58:07.97171', 'maintainer', 'ffd18a6565b0e4568116816b803d027e9be08b80160fd637646cd3fcf5799ba2', '{"message":{"role":"assistant","content":[{"signature":"signature_12","thinking":"","type":"thinking"},{"text":"{\"lacks_evidence\": [], \"action_plan\": {\"objective\": \"Give up after a bounded number of retries.\", \"scope\": [\"The retry loop\"], \"non_goals\": [\"Changing the delay between attempts\"], \"files\": [{\"path\": \"src/client.py\", \"action\": \"modify\", \"reason\": \"Holds the retry limit.\"}], \"steps\": [{\"id\": \"S1\", \"title\": \"Add the retry limit\", \"detail\": \"Stop after the configured number of attempts.\", \"files\": [\"src/client.py\"], \"depends_on\": [], \"validation\": \"A test counts the attempts.\"}], \"criteria\": []}, \"design\": null}","type":"text"}]},"text":"{\"lacks_evidence\": [], \"action_plan\": {\"objective\": \"Give up after a bounded number of retries.\", \"scope\": [\"The retry loop\"], \"non_goals\": [\"Changing the delay between attempts\"], \"files\": [{\"path\": \"src/client.py\", \"action\": \"modify\", \"reason\": \"Holds the retry limit.\"}], \"steps\": [{\"id\": \"S1\", \"title\": \"Add the retry limit\", \"detail\": \"Stop after the configured number of attempts.\", \"files\": [\"src/client.py\"], \"depends_on\": [], \"validation\": \"A test counts the attempts.\"}], \"criteria\": []}, \"design\": null}","tool_calls":[],"usage":{"input_tokens":821,"cache_write_tokens":447,"cache_read_tokens":1378,"output_tokens":167}}');
INSERT INTO public.model_calls VALUES (14, 4000000056, 4000000003, 4000000001, 1, 2646, 167, 0.0094102, '2026-12-26 19:58:08.482188', 'maintainer', '42620bafffcabe155508b9a9c6ec76c92148f7987f16cc1e77aaa78b0790823f', NULL);
INSERT INTO public.model_calls VALUES (15, 4000000056, 4000000003, 4000000001, 1, 2677, 109, 0.006318, '2026-12-26 19:58:08.527664', 'maintainer', '4fcff1911293106838e8184c6c944ad13f7c2f1745eef728b83b370f590eda48', NULL);
INSERT INTO public.model_calls VALUES (17, 4000000059, 4000000003, 4000000001, 1, 2677, 109, 0.006318, '2026-12-26 19:58:09.129874', 'maintainer', '543a64b67f615e920190d79511f3c2af815ce09420c7a4d908a045dc1d6091b6', NULL);
INSERT INTO public.model_calls VALUES (7, 4000000033, 4000000003, 4000000001, 1, 2765, 167, 0.0100052, '2026-12-26 19:58:05.242752', 'maintainer', 'e014f3c772031a8019c297eca5210b6de86110ef0408304c666e18e50c35bfe6', NULL);
INSERT INTO public.model_calls VALUES (16, 4000000059, 4000000003, 4000000001, 1, 2646, 167, 0.0094102, '2026-12-26 19:58:09.068777', 'maintainer', '49ebff338f58664d6923d579e37abfc0d680e5a2913fc3906ac42f6c7ed57f4c', NULL);


INSERT INTO public.nodes VALUES ('736e9928838d4b5e875b5f4d611288ed', '2026-12-26 19:58:05.658751');


INSERT INTO public.parts VALUES (2, 1, 1, 4000000018, 'http://127.0.0.1:42189/example/plain/issues/1#issuecomment-4000000018', 'a7eef0d4f11118f412ad7e49feee400436f6e35ead95f4474125910a853ad9d4', '<!-- groundplan 4000000014.2.1 -->
**Revision 1** · commit [`59a28c6`](http://127.0.0.1:42189/example/plain/tree/59a28c600a47a32743bf558aeecf288aea129a0e) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py)

<details>
<summary>Each step in detail, with its validation</summary>

#### S1. Add the retry limit

Stop after the configured number of attempts.

_Validation:_ A test counts the attempts.

</details>

<details>
<summary>Files (1)</summary>

| File | Change | Why |
| --- | --- | --- |
| [`src/client.py`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py) | modify | Holds the retry limit. |

</details>

<details>
<summary>What the code does today</summary>

- The loop has no bound. · [`src/client.py:1-2`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py#L1-L2)

</details>

<details>
<summary>Scope and non-goals</summary>

**In scope**

- The retry loop

**Non-goals**

- Changing the delay between attempts

</details>

## Design Specification

Count attempts in the loop.

<details>
<summary>Responsibilities (S1)</summary>

The loop owns the count of attempts.

</details>

<details>
<summary>Tests (S1)</summary>

One test reaches the limit, and one stays below it.

</details>

## Readiness

**`needs-review`** · Needed next: A maintainer''s review of the plan and its design.

1 of 1 citation verified against the code. 3 of 3 files read, in whole or in part. Nothing was run.

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 5,407 tokens in (1,825 cached), 353 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

**Open questions**

1. Is 3 enough?

**Risks**

- A caller may rely on endless retries.

## Confirmed Actions

- Set the label `plan: needs-review`.

---

**Next:** reply `/approve 1` to accept this revision, or `/revise --comment` and what to change.');
INSERT INTO public.parts VALUES (3, 1, 1, 4000000022, 'http://127.0.0.1:42189/example/plain/issues/1#issuecomment-4000000022', 'b19da5706cf2103ca7e8c66c51c9ebc92b05a32fc1c2e5291b712a47f62c59ad', '<!-- groundplan 4000000020.3.1 -->
**Revision 2** · commit [`59a28c6`](http://127.0.0.1:42189/example/plain/tree/59a28c600a47a32743bf558aeecf288aea129a0e) · `needs-review`

## Action Plan

**Objective:** Give up after three attempts — no more.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py)

<details>
<summary>Changes since revision 1: Objective changed</summary>

Objective changed

```diff
- Give up after a bounded number of retries.
+ Give up after three attempts — no more.
```

</details>

<details>
<summary>Each step in detail, with its validation</summary>

#### S1. Add the retry limit

Stop after the configured number of attempts.

_Validation:_ A test counts the attempts.

</details>

<details>
<summary>Files (1)</summary>

| File | Change | Why |
| --- | --- | --- |
| [`src/client.py`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py) | modify | Holds the retry limit. |

</details>

<details>
<summary>What the code does today</summary>

- The loop has no bound. · [`src/client.py:1-2`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py#L1-L2)

</details>

<details>
<summary>Scope and non-goals</summary>

**In scope**

- The retry loop

**Non-goals**

- Changing the delay between attempts

</details>

## Design Specification

Count attempts in the loop.

<details>
<summary>Responsibilities (S1)</summary>

The loop owns the count of attempts.

</details>

<details>
<summary>Tests (S1)</summary>

One test reaches the limit, and one stays below it.

</details>

## Readiness

**`needs-review`** · Needed next: A maintainer''s review of the plan and its design.

1 of 1 citation verified against the code. 3 of 3 files read, in whole or in part. Nothing was run.

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 6,222 tokens in (3,248 cached), 354 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

**Open questions**

1. Is 3 enough?

**Risks**

- A caller may rely on endless retries.

---

**Next:** reply `/approve 2` to accept this revision, or `/revise --comment` and what to change.');
INSERT INTO public.parts VALUES (4, 1, 1, 4000000044, 'http://127.0.0.1:42189/example/strict/issues/1#issuecomment-4000000044', '8e3cca7612b58ae0489fb41f55d126a755138629ca740e30d0a66303f2a90ff6', '<!-- groundplan 4000000042.4.1 -->
**Revision 1** · commit [`9d9e078`](http://127.0.0.1:42189/example/strict/tree/9d9e078f491370ba58e3ef03b569a268a5ca2fdf) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:42189/example/strict/blob/9d9e078f491370ba58e3ef03b569a268a5ca2fdf/src/client.py)

<details>
<summary>Each step in detail, with its validation</summary>

#### S1. Add the retry limit

Stop after the configured number of attempts.

_Validation:_ A test counts the attempts.

</details>

<details>
<summary>Files (1)</summary>

| File | Change | Why |
| --- | --- | --- |
| [`src/client.py`](http://127.0.0.1:42189/example/strict/blob/9d9e078f491370ba58e3ef03b569a268a5ca2fdf/src/client.py) | modify | Holds the retry limit. |

</details>

<details>
<summary>Scope and non-goals</summary>

**In scope**

- The retry loop

**Non-goals**

- Changing the delay between attempts

</details>

## Design Specification

Count attempts in the loop.

<details>
<summary>Responsibilities (S1)</summary>

The loop owns the count of attempts.

</details>

<details>
<summary>Tests (S1)</summary>

One test reaches the limit, and one stays below it.

</details>

## Readiness

**`needs-review`** · Needed next: A maintainer''s review of the plan and its design.

It cites no lines of code. 3 of 4 files read, in whole or in part. Nothing was run.

<sub>Policy `.github/groundplan.yml` · `claude-opus-5-5` · 2 calls · 5,337 tokens in (3,210 cached), 276 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

None were noted.

---

**Next:** Review it, then `/approve`, or ask for changes with `/revise`. Approval waits for `/plan-ask`. Approvals so far: 0 of 2.');
INSERT INTO public.parts VALUES (5, 1, 1, NULL, NULL, NULL, '<!-- groundplan 4000000056.5.1 -->
**Revision 1** · commit [`59a28c6`](http://127.0.0.1:42189/example/plain/tree/59a28c600a47a32743bf558aeecf288aea129a0e) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py)

<details>
<summary>Each step in detail, with its validation</summary>

#### S1. Add the retry limit

Stop after the configured number of attempts.

_Validation:_ A test counts the attempts.

</details>

<details>
<summary>Files (1)</summary>

| File | Change | Why |
| --- | --- | --- |
| [`src/client.py`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py) | modify | Holds the retry limit. |

</details>

<details>
<summary>Scope and non-goals</summary>

**In scope**

- The retry loop

**Non-goals**

- Changing the delay between attempts

</details>

## Design Specification

Count attempts in the loop.

<details>
<summary>Responsibilities (S1)</summary>

The loop owns the count of attempts.

</details>

<details>
<summary>Tests (S1)</summary>

One test reaches the limit, and one stays below it.

</details>

## Readiness

**`needs-review`** · Needed next: A maintainer''s review of the plan and its design.

It cites no lines of code. 3 of 3 files read, in whole or in part. Nothing was run.

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 5,323 tokens in (3,203 cached), 276 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

None were noted.

---

**Next:** reply `/approve 1` to accept this revision, or `/revise --comment` and what to change.');
INSERT INTO public.parts VALUES (6, 1, 1, NULL, NULL, NULL, '<!-- groundplan 4000000059.6.1 -->
**Revision 1** · commit [`59a28c6`](http://127.0.0.1:42189/example/plain/tree/59a28c600a47a32743bf558aeecf288aea129a0e) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py)

<details>
<summary>Each step in detail, with its validation</summary>

#### S1. Add the retry limit

Stop after the configured number of attempts.

_Validation:_ A test counts the attempts.

</details>

<details>
<summary>Files (1)</summary>

| File | Change | Why |
| --- | --- | --- |
| [`src/client.py`](http://127.0.0.1:42189/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py) | modify | Holds the retry limit. |

</details>

<details>
<summary>Scope and non-goals</summary>

**In scope**

- The retry loop

**Non-goals**

- Changing the delay between attempts

</details>

## Design Specification

Count attempts in the loop.

<details>
<summary>Responsibilities (S1)</summary>

The loop owns the count of attempts.

</details>

<details>
<summary>Tests (S1)</summary>

One test reaches the limit, and one stays below it.

</details>

## Readiness

**`needs-review`** · Needed next: A maintainer''s review of the plan and its design.

It cites no lines of code. 3 of 3 files read, in whole or in part. Nothing was run.

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 5,323 tokens in (3,203 cached), 276 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

None were noted.

---

**Next:** reply `/approve 1` to accept this revision, or `/revise --comment` and what to change.');


INSERT INTO public.repositories VALUES (4000000004, 4000000003, 4000000049, 'example/strict', '{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/strict"}', NULL);
INSERT INTO public.repositories VALUES (4000000001, 4000000003, 4000000059, 'example/plain', '{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"}', NULL);


INSERT INTO public.revisions VALUES (4000000001, 4000000014, 1, 1, '2026-12-26 19:58:02.941855', '2026-01-01 00:00:05.665693', '{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/1","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1757,"cache_write_tokens":1825,"cache_read_tokens":1825,"output_tokens":353},"dollars":0.023943},"plan":{"findings":[{"statement":"The loop has no bound.","basis":"evidence","citations":[{"path":"src/client.py","start_line":1,"end_line":2,"symbol":"fetch"}],"search_term":"","found_only_in":[]}],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":["A caller may rely on endless retries."],"questions":[{"text":"Is 3 enough?","blocking":false,"assumed_answer":""}],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":1,"citations_verified":1,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO public.revisions VALUES (4000000001, 4000000020, 1, 2, '2026-12-26 19:58:03.665935', '2026-01-01 00:00:10.018913', '{"format_version":1,"number":2,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":["plan: needs-review"],"url":"http://127.0.0.1:42189/example/plain/issues/1","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"Three attempts","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":2482,"cache_write_tokens":492,"cache_read_tokens":3248,"output_tokens":354},"dollars":0.0207672},"plan":{"findings":[{"statement":"The loop has no bound.","basis":"evidence","citations":[{"path":"src/client.py","start_line":1,"end_line":2,"symbol":"fetch"}],"search_term":"","found_only_in":[]}],"objective":"Give up after three attempts — no more.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":["A caller may rely on endless retries."],"questions":[{"text":"Is 3 enough?","blocking":false,"assumed_answer":""}],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":1,"citations_verified":1,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":{"old_number":1,"new_number":2,"changes":[{"area":"plan","key":"objective","kind":"changed","before":"Give up after a bounded number of retries.","after":"Give up after three attempts — no more."}]},"notes":[],"last_step_number":1,"revised_from":1}');
INSERT INTO public.revisions VALUES (4000000001, 4000000033, 2, 1, '2026-12-26 19:58:05.303428', '2026-01-01 00:00:30.132168', '{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":2,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/2","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":566,"cache_read_tokens":3322,"output_tokens":276},"dollars":0.016370799999999998},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO public.revisions VALUES (4000000001, 4000000036, 3, 1, '2026-12-26 19:58:05.656246', '2026-01-01 00:00:35.123341', '{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/3","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":447,"cache_read_tokens":3203,"output_tokens":276},"dollars":0.0157282},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO public.revisions VALUES (4000000004, 4000000042, 1, 1, '2026-12-26 19:58:06.832559', '2026-01-01 00:00:45.239756', '{"format_version":1,"number":1,"repository":{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/strict"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/strict/issues/1","is_pull_request":false},"commit":"9d9e078f491370ba58e3ef03b569a268a5ca2fdf","is_exact":true,"policy":".github/groundplan.yml","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":454,"cache_read_tokens":3210,"output_tokens":276},"dollars":0.015766},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":4,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO public.revisions VALUES (4000000001, 4000000056, 6, 1, '2026-12-26 19:58:08.562405', '2026-01-01 00:01:10.199648', '{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":6,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/6","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":447,"cache_read_tokens":3203,"output_tokens":276},"dollars":0.0157282},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO public.revisions VALUES (4000000001, 4000000059, 5, 1, '2026-12-26 19:58:09.170818', '2026-01-01 00:01:15.224056', '{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:42189/example/plain"},"issue":{"number":5,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:42189/example/plain/issues/5","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":447,"cache_read_tokens":3203,"output_tokens":276},"dollars":0.0157282},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');


INSERT INTO public.writes VALUES (1, 4000000014, 4000000001, 1, 1, NULL, 'confirmed', '{"kind":"set-readiness-label","name":"plan: needs-review","colour":"fbca04","description":"Review it, then /approve, or ask for changes with /revise.","replaces":["plan: draft","plan: needs-clarification","plan: blocked","plan: approved"]}', 'Set the label `plan: needs-review`.');
INSERT INTO public.writes VALUES (2, 4000000014, 4000000001, 1, 1, 1, 'confirmed', '{"kind":"post-revision","number":1,"compared_with":null}', 'Posted http://127.0.0.1:42189/example/plain/issues/1#issuecomment-4000000018');
INSERT INTO public.writes VALUES (3, 4000000020, 4000000001, 1, 1, 2, 'confirmed', '{"kind":"post-revision","number":2,"compared_with":1}', 'Posted http://127.0.0.1:42189/example/plain/issues/1#issuecomment-4000000022');
INSERT INTO public.writes VALUES (4, 4000000042, 4000000004, 1, 1, 1, 'confirmed', '{"kind":"post-revision","number":1,"compared_with":null}', 'Posted http://127.0.0.1:42189/example/strict/issues/1#issuecomment-4000000044');
INSERT INTO public.writes VALUES (5, 4000000056, 4000000001, 1, 6, 1, 'pending', '{"kind":"post-revision","number":1,"compared_with":null}', NULL);
INSERT INTO public.writes VALUES (6, 4000000059, 4000000001, 1, 5, 1, 'pending', '{"kind":"post-revision","number":1,"compared_with":null}', NULL);


SELECT pg_catalog.setval('public.model_calls_id_seq', 17, true);


SELECT pg_catalog.setval('public.sub_issues_id_seq', 1, false);


SELECT pg_catalog.setval('public.writes_id_seq', 6, true);


ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);


ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);


ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);


ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);


ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);


ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);


ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);


ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);


ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);


ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);


ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");


ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);


ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);


ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);


ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);


ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);


ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);


ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);


ALTER TABLE ONLY public.commands
    ADD CONSTRAINT commands_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.comparisons
    ADD CONSTRAINT comparisons_pkey PRIMARY KEY (repository_id, issue, pull_request);


ALTER TABLE ONLY public.groundplan_version
    ADD CONSTRAINT groundplan_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY public.issues
    ADD CONSTRAINT issues_pkey PRIMARY KEY (repository_id, issue);


ALTER TABLE ONLY public.model_calls
    ADD CONSTRAINT model_calls_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.parts
    ADD CONSTRAINT parts_pkey PRIMARY KEY (write_id, number);


ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (repository_id, issue, number);


ALTER TABLE ONLY public.sub_issues
    ADD CONSTRAINT sub_issues_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.writes
    ADD CONSTRAINT writes_pkey PRIMARY KEY (id);


CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);


CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);


CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);


CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);


CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);


CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);


CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);


CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);


CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);


CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);


CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));


CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);


CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));


CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);


CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));


CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);


CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);


CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);


CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));


CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);


CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);


CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);


CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);


CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);


CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);


CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);


CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);


CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);


CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);


CREATE INDEX commands_by_issue ON public.commands USING btree (repository_id, issue, status);


CREATE INDEX commands_by_status ON public.commands USING btree (status, sender);


CREATE INDEX issues_by_readiness ON public.issues USING btree (repository_id, readiness, updated_at, issue);


CREATE INDEX ix_commands_delivery ON public.commands USING btree (delivery);


CREATE INDEX ix_model_calls_command_id ON public.model_calls USING btree (command_id);


CREATE INDEX ix_repositories_name_key ON public.repositories USING btree (name_key);


CREATE INDEX ix_writes_command_id ON public.writes USING btree (command_id);


CREATE INDEX model_calls_by_installation ON public.model_calls USING btree (installation_id, made_at);


CREATE INDEX model_calls_by_repository ON public.model_calls USING btree (repository_id, made_at);


CREATE INDEX model_calls_by_sender ON public.model_calls USING btree (sender, made_at);


CREATE INDEX revisions_by_day ON public.revisions USING btree (repository_id, stored_at, command_id);


CREATE INDEX sub_issues_by_issue ON public.sub_issues USING btree (repository_id, issue);


CREATE INDEX writes_by_issue ON public.writes USING btree (repository_id, issue);


CREATE TRIGGER dbos_notifications_trigger AFTER INSERT ON dbos.notifications FOR EACH ROW EXECUTE FUNCTION dbos.notifications_function();


ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


ALTER TABLE ONLY public.parts
    ADD CONSTRAINT parts_write_id_fkey FOREIGN KEY (write_id) REFERENCES public.writes(id) ON DELETE CASCADE;
