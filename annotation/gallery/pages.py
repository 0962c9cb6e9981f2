from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from annotation.gallery.forms import GalleryForm
from annotation.gallery.model_view import model_view, showable_prediction
from annotation.gallery.search import search
from annotation.gallery.tiles import tiles_for
from annotation.labels.reading import confirmed_labels, visible_shapes
from annotation.queue.models import PoolEntry, Trouble
from annotation.queue.skipped import skips_of
from annotation.roads.neighbours import frames_after, frames_before
from annotation.stretches.models import FrameRole
from fissura.accounts.models import Role
from fissura.web.pages import ProjectRequest, project_page

REVISIONS_PER_PAGE = 20

_USES: dict[str, str] = {
    FrameRole.TRAIN: "Training models",
    FrameRole.CALIBRATE: "Setting thresholds",
    FrameRole.TEST: "Testing models",
    FrameRole.GAP: "Statistics only",
}


@project_page(Role.ANNOTATOR)
@require_GET
def gallery(request: ProjectRequest) -> HttpResponse:
    form = GalleryForm(request.project, request.GET)
    wish = form.wish()
    form.fill_lists(wish)
    found = search(request.project, wish, request.GET.get("page"))
    tiles = tiles_for(found.frame_ids, wish.asks_the_model)
    context = {
        "form": form,
        "wish": wish,
        "found": found,
        "tiles": tiles,
        "held_back": len(found.frame_ids) - len(tiles),
        "page": found.page,
        "classes": request.project.classes.in_bulk(),
    }
    return render(request, "gallery/gallery.html", context)


@project_page(Role.ANNOTATOR)
@require_GET
def frame_page(request: ProjectRequest, pk: int) -> HttpResponse:
    frames = request.project.frames.select_related("section__road", "survey")
    frame = get_object_or_404(frames, pk=pk)
    labels = confirmed_labels([pk])[pk]
    history = frame.revisions.select_related("author", "scorer", "comparison").order_by("-pk")
    revisions = Paginator(history.prefetch_related("reviews__reviewer"), REVISIONS_PER_PAGE)
    context = {
        "frame": frame,
        "use": _USES[frame.role],
        "is_labelled": bool(labels),
        "shapes": visible_shapes(labels),
        "model": model_view(frame) if request.GET.get("model") else None,
        "has_model_view": showable_prediction(frame) is not None,
        "page": revisions.get_page(request.GET.get("page")),
        "skips": skips_of(pk).select_related("user"),
        "is_left_out": PoolEntry.objects.filter(pk=pk, trouble=Trouble.LEFT_OUT).exists(),
        "classes": request.project.classes.in_bulk(),
        "previous": frames_before(frame).values_list("pk", flat=True).first(),
        "next": frames_after(frame).values_list("pk", flat=True).first(),
    }
    return render(request, "gallery/frame.html", context)
