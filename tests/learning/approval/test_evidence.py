from annotation.stretches.models import Stretch
from learning.approval.evidence import blind_labels_until_verdict
from tests.support.factories import label, make_frames, make_section


def test_the_countdown_needs_frames_and_stretches_and_promises_nothing_out_of_reach(
    project, annotator
):
    def blind_sample(frames):
        stretch = Stretch.objects.create(section=make_section(project), start=0, end=1, role="test")
        return make_frames(project, frames, stretch=stretch, role="test", blind=True)

    crowded, others = blind_sample(15), [blind_sample(1)[0] for _ in range(3)]
    assert blind_labels_until_verdict(project) is None

    others += blind_sample(1)
    countdown = []
    for frame in crowded + others:
        countdown.append(blind_labels_until_verdict(project))
        label(frame, annotator)
    assert countdown == [*range(15, 3, -1), *[4] * 4, 3, 2, 1]
    assert blind_labels_until_verdict(project) == 0
