from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from fissura.accounts.forms import PASSWORD_HELP, ProfileForm, TokenForm
from fissura.accounts.tokens import issue_token
from fissura.web.pages import UserRequest


@never_cache
def account(request: UserRequest) -> HttpResponse:
    user = request.user
    sent = {request.POST.get("form"): request.POST}
    profile = ProfileForm(sent.get("profile"), instance=user)
    password = PasswordChangeForm(user, sent.get("password"))
    password.fields["old_password"].widget.attrs.pop("autofocus")
    password.fields["new_password1"].help_text = PASSWORD_HELP
    password.fields["new_password2"].help_text = ""
    token = TokenForm(sent.get("token"))

    for form in (profile, password):
        if form.is_valid():
            update_session_auth_hash(request, form.save())
            messages.success(request, "Saved.")
            return redirect("account")
    secret = issue_token(user, token.cleaned_data["name"]) if token.is_valid() else None
    context = {
        "profile": profile,
        "password": password,
        "token": TokenForm() if secret else token,
        "secret": secret,
        "tokens": user.api_tokens.order_by("pk"),
    }
    return render(request, "accounts/account.html", context)


@require_POST
def revoke_token(request: UserRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens, pk=pk).delete()
    messages.success(request, "The token no longer works.")
    return redirect("account")
