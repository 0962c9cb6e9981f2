from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.statistics.forms import GradingForm, SectionForm
from annotation.statistics.grid.grading import profile_of, save_profile
from annotation.statistics.sections.editing import save_section
from fissura.accounts.models import Role
from fissura.errors import InputError
from fissura.web.forms import posted
from fissura.web.pages import ProjectRequest, project_page


@project_page(Role.ADMIN)
def edit_section(request: ProjectRequest, pk: int) -> HttpResponse:
    section = get_object_or_404(request.project.sections, pk=pk)
    context = {"section": section, "name": str(section)}
    form = SectionForm(posted(request), section)
    if form.is_valid():
        try:
            save_section(section, form.cleaned_data["mode"], form.cleaned_data["assignees"])
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved {section}.")
            return redirect("section", request.project.slug, pk)
    return render(request, "statistics/edit_section.html", context | {"form": form})


@project_page(Role.ADMIN)
def grading(request: ProjectRequest) -> HttpResponse:
    form = GradingForm(posted(request), profile_of(request.project))
    if form.is_valid():
        try:
            save_profile(request.project, form.cleaned_data["length_m"], form.limits())
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Saved the grading profile.")
            return redirect("sections", request.project.slug)
    return render(request, "statistics/grading.html", {"form": form})
