from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.classes import editing
from annotation.classes.forms import ClassForm, ExampleForm
from annotation.classes.lookup import next_colour
from annotation.classes.models import ClassExample, LabelClass
from fissura.accounts.models import Role
from fissura.errors import InputError
from fissura.web.forms import cleaned, posted
from fissura.web.pages import ProjectRequest, project_page


@project_page(Role.ADMIN)
@require_GET
def classes(request: ProjectRequest) -> HttpResponse:
    listed = request.project.classes.select_related("parent").order_by("archived", "pk")
    return render(request, "classes/classes.html", {"classes": listed})


@project_page(Role.ADMIN)
def edit_class(request: ProjectRequest, pk: int | None = None) -> HttpResponse:
    project = request.project
    if pk is None:
        label_class = LabelClass(project=project, colour=next_colour(project))
    else:
        label_class = get_object_or_404(project.classes, pk=pk)
    context = {"label_class": label_class, "name": label_class.name, "example": ExampleForm()}
    form = ClassForm(posted(request), label_class)
    if form.is_valid():
        try:
            editing.save_class(label_class)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved {label_class}.")
            return redirect("classes", project.slug)
    return render(request, "classes/class.html", context | {"form": form})


@project_page(Role.ADMIN)
@require_POST
def add_example(request: ProjectRequest, pk: int) -> HttpResponse:
    label_class = get_object_or_404(request.project.classes, pk=pk)
    sent = cleaned(ExampleForm(request.POST, request.FILES))
    editing.add_example(label_class, sent["picture"], sent["caption"])
    return redirect("class", request.project.slug, pk)


@project_page(Role.ADMIN)
@require_POST
def remove_example(request: ProjectRequest, pk: int) -> HttpResponse:
    example = get_object_or_404(ClassExample, pk=pk, label_class__project=request.project)
    editing.remove_example(example)
    return redirect("class", request.project.slug, example.label_class_id)
