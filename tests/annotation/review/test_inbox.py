import pytest

from annotation.queue.claiming import claim
from annotation.queue.leases import held_by, skip
from annotation.review import inbox as inboxes
from annotation.review.deciding import confirm
from annotation.review.doubts import note_doubts, open_doubts
from annotation.review.inbox import inbox_of, look_at
from tests.support.factories import label, make_frames, make_scorer, make_user, predict
from tests.support.labelling import answer, correct, crack, fill_inbox, set_policy, work


def kinds(project, expert):
    return [item.kind for item in inbox_of(project, expert).items]


def test_the_most_important_come_first(project, annotator, expert):
    fill_inbox(project, annotator)
    assert kinds(project, expert) == [
        *("question", "conflict", "second_opinion", "skipped"),
        *("change", "policy", "spot_check", "doubt"),
    ]


def test_every_kind_has_a_page_on_which_it_can_be_settled(project, annotator, expert, client_for):
    fill_inbox(project, annotator)
    client, notes = client_for(expert), []
    for _ in range(8):
        case = client.get("/p/default/review/").context["case"]
        notes.append(case.note)
        action = (
            f"labels/{case.revision.pk}" if case.revision else f"frames/{case.frame.pk}/leave-out"
        )
        client.post(f"/p/default/review/{action}/", {"verdict": "confirmed"}, format="multipart")
    assert "That is all for today" in client.get("/p/default/review/").text
    assert notes[0] == "annotator asks: Is this a joint?"
    assert notes[2].endswith("Agreement: 0%.")
    assert "annotator: “Too dark”" in notes[3]


def test_spot_checks_fill_only_what_is_left_of_the_day(project, annotator, expert, monkeypatch):
    monkeypatch.setattr(inboxes, "SECONDS_EACH", 100)
    set_policy(project, spot_check_percent=100, minutes_a_day=5)
    labels = [label(frame, annotator) for frame in make_frames(project, 5)]
    assert [item.revision for item in inbox_of(project, expert).items] == [
        revision.pk for revision in labels[:1:-1]
    ]
    for revision in labels[:3]:
        confirm(revision, expert)
    assert kinds(project, expert) == []
    label(make_frames(project, 1)[0], annotator, question="Still there?")
    assert kinds(project, expert) == ["question"]


def test_a_long_backlog_is_counted(project, annotator, expert, monkeypatch):
    monkeypatch.setattr(inboxes, "MOST_AT_ONCE", 2)
    set_policy(project, confirm="after_review")
    make_frames(project, 5)
    work(project, annotator, 5)
    inbox = inbox_of(project, expert)
    assert (len(inbox.items), inbox.more) == (2, 3)


def test_about_the_set_share_is_spot_checked(project, annotator, monkeypatch):
    draws = iter([0.049, 0.9, 0.051, 0.9])  # each label draws for a second opinion, too
    frames = make_frames(project, 2)
    monkeypatch.setattr("annotation.review.recording.random.random", lambda: next(draws))
    assert [label(frame, annotator).concern for frame in frames] == ["spot_check", ""]


@pytest.mark.parametrize("confirm", ["on_submit", "after_review"])
def test_someone_alone_is_never_asked_to_review_their_own_work(project, admin, confirm):
    set_policy(project, confirm=confirm, spot_check_percent=100, second_opinion_percent=100)
    [frame], scorer = make_frames(project, 1), make_scorer(project)
    correct(answer(claim(project, admin)), admin, crack(project, 200))
    predict(scorer, frame)
    note_doubts(scorer, [frame.pk])
    assert open_doubts(project).count() == 1
    assert (kinds(project, admin), claim(project, admin)) == ([], None)


def test_an_experts_question_goes_to_a_colleague_if_there_is_one(project, expert):
    label(make_frames(project, 1)[0], expert, question="A joint?")
    assert kinds(project, expert) == ["question"]
    colleague = make_user(project, "expert")
    assert (kinds(project, expert), kinds(project, colleague)) == ([], ["question"])


def test_two_experts_do_not_get_the_same_item(project, annotator, expert, admin):
    for frame in make_frames(project, 2):
        label(frame, annotator, question="?")
    first, second = inbox_of(project, expert).items
    look_at(first, expert)
    assert inbox_of(project, admin).items == [second]
    look_at(second, expert)
    assert inbox_of(project, admin).items == [first]
    assert not held_by(project, expert).exists()


def test_labelling_a_skipped_frame_takes_it_from_the_inbox(project, annotator, expert):
    [frame] = make_frames(project, 1)
    skip(claim(project, annotator), "Unsure")
    assert kinds(project, expert) == ["skipped"]
    label(frame, expert)
    assert kinds(project, expert) == []
