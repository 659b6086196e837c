"""What a role that does not own the tables is given, which is nothing beyond Kiltis's own."""

import logging
from collections.abc import Sequence

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import Session

_OWN_TABLES = """
    SELECT name::regclass::text,
        EXISTS (SELECT FROM pg_trigger WHERE tgrelid = name::regclass AND tgname = 'append_only')
    FROM unnest($1::text[]) AS name WHERE pg_has_role(
        (SELECT relowner FROM pg_class WHERE oid = name::regclass), 'USAGE'
    )
"""
_SCHEMA_OUT_OF_REACH = """
    SELECT relnamespace::regnamespace::text FROM pg_class
    WHERE oid = 'events'::regclass AND NOT has_schema_privilege($1::text::regrole, relnamespace, 'USAGE')
"""
# An earlier version gave exactly these four on every table that the owner had in the schema.
_GRANTED_BEYOND = """
    SELECT oid::regclass::text FROM pg_class
    WHERE relkind = 'r' AND pg_has_role(relowner, 'USAGE')
      AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'events'::regclass)
      AND relname <> ALL ($1::text[]) AND relname <> 'migrations'
      AND ARRAY(SELECT privilege_type FROM aclexplode(relacl) WHERE grantee = $2::text::regrole ORDER BY 1)
          = '{DELETE,INSERT,SELECT,UPDATE}'
    ORDER BY 1
"""

logger = logging.getLogger(__name__)


async def grant(owner: Session, role: str, tables: Sequence[str]) -> None:
    """Identity columns and triggers need no grant of their own."""
    if schema := await owner.fetchval(_SCHEMA_OUT_OF_REACH, role):
        await owner.execute(f"GRANT USAGE ON SCHEMA {schema} TO {role}")
        if await owner.fetchval(_SCHEMA_OUT_OF_REACH, role):  # PostgreSQL only warns if we may not grant it
            raise StartupError(
                f"Kiltis may not let {role} use the schema {schema}. As the owner of that schema, "
                f"run: GRANT USAGE ON SCHEMA {schema} TO {role}"
            )
    for table, append_only in await owner.fetch(_OWN_TABLES, tables):
        privileges = "SELECT, INSERT" if append_only else "SELECT, INSERT, UPDATE, DELETE"
        await owner.execute(f"GRANT {privileges} ON {table} TO {role}")
    await owner.execute(f"GRANT UPDATE ON SEQUENCE standby_wait TO {role}")
    await owner.execute(f"GRANT SELECT ON migrations TO {role}")
    # The operator may have meant them, so they are not revoked.
    if others := [table for (table,) in await owner.fetch(_GRANTED_BEYOND, tables, role)]:
        logger.warning(
            "The role %s can change tables that are not Kiltis's, as an earlier version let it. "
            "Unless you meant that, run: REVOKE ALL ON %s FROM %s",
            *(role, ", ".join(others), role),
        )
