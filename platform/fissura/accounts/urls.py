from django.contrib.auth.views import LogoutView
from django.urls import path

from fissura.accounts.api import MemberList, ProjectList
from fissura.accounts.pages import entry, installation, members, own_account

site = [
    path("", entry.home, name="home"),
    path("login/", entry.log_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("setup/<token>/", entry.first_admin, name="first-admin"),
    path("password/<uidb64>/<token>/", entry.set_password, name="set-password"),
    path("account/", own_account.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", own_account.revoke_token, name="revoke-token"),
    path("projects/", installation.projects, name="projects"),
    path("projects/new/", installation.new_project, name="new-project"),
    path("projects/<int:pk>/rename/", installation.rename, name="rename-project"),
    path("users/", installation.users, name="users"),
    path("users/<int:pk>/", installation.edit_user, name="user"),
    path("users/<int:pk>/link/", installation.user_link, name="user-link"),
    path("api/projects/", ProjectList.as_view(), name="api-projects"),
]
pages = [
    path("", entry.project_home, name="project"),
    path("people/", members.members, name="members"),
    path("people/<int:pk>/", members.change_member, name="change-member"),
]
api = [path("members/", MemberList.as_view(), name="api-members")]
