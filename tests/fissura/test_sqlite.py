import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from fissura.accounts.models import Project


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
