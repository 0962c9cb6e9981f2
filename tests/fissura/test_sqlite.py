import gc
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import OperationalError, connection, transaction

from fissura.accounts.models import Project


@pytest.fixture
def sqlite(transactional_db):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has a single writer.")
    yield
    connection.close()  # the next one has the usual timeout


def test_a_writer_gets_its_turn_beside_one_that_never_rests(transactional_db):
    started, served = threading.Event(), threading.Event()

    def write_without_rest():
        rounds = 0
        while not served.is_set() and rounds < 200:
            with transaction.atomic():
                started.set()
                time.sleep(0.02)
            rounds += 1
        connection.close()
        return rounds

    with ThreadPoolExecutor() as pool:
        bulk = pool.submit(write_without_rest)
        started.wait()
        for number in range(5):
            with transaction.atomic():
                Project.objects.create(slug=f"project-{number}")
        served.set()
    assert bulk.result() < 200


def test_a_writer_gives_up_after_the_timeout(sqlite, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"), transaction.atomic():
            pass
    with transaction.atomic():
        Project.objects.create(slug="later")


def test_a_waiting_writer_never_holds_up_the_one_that_it_waits_for(sqlite, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 10)
    holding = threading.Event()

    def hold(before_letting_go):
        with transaction.atomic():
            holding.set()
            time.sleep(0.1)
            before_letting_go()
        connection.close()

    gc.disable()
    try:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(hold, holding.clear)
            holding.wait()
            with transaction.atomic():  # waiting may leave garbage
                Project.objects.create(slug="only")
            pool.submit(hold, gc.collect)
            holding.wait()
            assert Project.objects.filter(slug="only").update(name="Renamed") == 1
    finally:
        gc.enable()
