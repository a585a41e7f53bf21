from django.core.management import call_command
from django.db import connection

from operations.upgrading import pending_migrations, upgrade
from tests.operations.places import inside


def schema():
    look = connection.introspection
    with connection.cursor() as cursor:
        return {
            table: (
                sorted((each.name, each.type_code, each.null_ok) for each in look.get_table_description(cursor, table)),
                sorted(
                    repr(("" if name.startswith(("__", "fk_")) else name, *sorted(each.items())))
                    for name, each in look.get_constraints(cursor, table).items()
                ),
                cursor.execute(f"SELECT count(*) FROM {table}").fetchone(),
            )
            for table in look.table_names()
        }


def test_a_new_database_is_as_the_migrations_would_make_it(tmp_path, django_db_blocker):
    with django_db_blocker.unblock():
        with inside(tmp_path / "replayed"):
            call_command("migrate", verbosity=0)
            replayed = schema()
        with inside(tmp_path / "new"):
            assert upgrade() and not pending_migrations()
            assert schema() == replayed
