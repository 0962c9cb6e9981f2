from learning.approval import urls as approval
from learning.inspection import urls as inspection
from learning.versions import urls as versions

pages = [
    *versions.pages,
    *approval.pages,
    *inspection.pages,
]
api = [
    *versions.api,
    *approval.api,
    *inspection.api,
]
