def test_an_admin_watches_and_cancels_jobs(project, admin, client_for):
    project.jobs.create(kind="import", title="Import <b>", state="failed", error="No images.")
    waiting = project.jobs.create(kind="import", title="Import spring")
    client = client_for(admin)
    page = client.get("/p/default/jobs/?state=failed").text
    assert "Import &lt;b&gt;" in page
    assert "No images." in page
    assert "Import spring" not in page

    client.post(f"/p/default/jobs/{waiting.pk}/cancel/")
    assert client.get(f"/api/projects/default/jobs/{waiting.pk}/").json()["state"] == "cancelled"
