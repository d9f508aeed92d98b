"""A stop is a stop, wherever in a command it arrives."""

import pytest


@pytest.mark.real_processes
def test_a_stop_that_arrives_within_a_finalizer_is_not_lost(project):
    tool = """
        import signal, time
        class Doomed:
            def __del__(self):
                signal.raise_signal(signal.SIGTERM)
        Doomed()
        time.sleep(10)
    """
    project.write("t.py", tool)
    project("submit", project.questions(1), "--tools", "t.py:absent", code=130)


@pytest.mark.real_processes
def test_a_stop_that_arrives_within_the_pool_prints_no_traceback(project):
    tool = """
        import signal, sqlalchemy
        sqlalchemy.event.listen(sqlalchemy.Pool, "reset", lambda *_: signal.raise_signal(signal.SIGTERM))
        from reactq.tools import tool
        @tool
        def look(): ...
    """
    project.write("t.py", tool)
    project("submit", project.questions(1), "--tools", "t.py:look", code=130)


def test_a_stop_that_breaks_a_transaction_is_still_a_stop(client):
    servers = client().servers
    with pytest.raises(KeyboardInterrupt), servers.transaction() as connection:
        try:
            raise KeyboardInterrupt
        finally:
            connection.exec_driver_sql("SELECT 1 / 0")
