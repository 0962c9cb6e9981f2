from pathlib import Path

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"


def accessibility_violations(page):
    page.evaluate(AXE.read_text())
    violations = page.evaluate("axe.run().then((results) => results.violations)")
    return [(found["id"], [node["html"] for node in found["nodes"]]) for found in violations]
