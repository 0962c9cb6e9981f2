import yaml


def test_the_openapi_file_comes_as_yaml_or_json(annotator, client_for):
    client = client_for(annotator)
    as_json = client.get("/api/schema/", headers={"Accept": "application/json"}).json()
    assert "/api/projects/{project}/frames/" in as_json["paths"]
    assert yaml.load(client.get("/api/schema/").content, yaml.CSafeLoader) == as_json
