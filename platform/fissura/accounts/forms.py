from django import forms
from django.contrib.auth.forms import UserCreationForm, UsernameField
from django.contrib.auth.validators import UnicodeUsernameValidator

from fissura.accounts.models import Project, Role, User

PASSWORD_HELP = "At least 8 characters, and not a common password."


class FirstAdminForm(UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, data: object = None) -> None:
        super().__init__(data, instance=User(is_superuser=True))
        self.fields["username"].help_text = self.fields["password2"].help_text = ""
        self.fields["password1"].help_text = PASSWORD_HELP

    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["first_name", "last_name", "email"]
        labels = {"email": "E-mail"}


class UserForm(ProfileForm):
    class Meta(ProfileForm.Meta):
        fields = [*ProfileForm.Meta.fields, "is_active", "is_superuser"]
        labels = {**ProfileForm.Meta.labels, "is_superuser": "Admin of the whole installation"}
        help_texts = {
            "is_active": "Switching this off ends their logins and tokens at once. Labels stay.",
            "is_superuser": "Manages accounts and projects, and is an admin in every project.",
        }


class ProjectForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Project
        fields = ["name"]


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)


class MemberForm(RoleForm):
    username = UsernameField(max_length=150, validators=[UnicodeUsernameValidator()])
    email = forms.EmailField(label="E-mail (optional)", required=False, max_length=254)
    field_order = ["username", "email", "role"]


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=100)
