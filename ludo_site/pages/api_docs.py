"""The API's documentation, drawn on the server from its OpenAPI description, so that it needs no script."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

Json = dict[str, Any]


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html", {**_contents(), "origin": request.build_absolute_uri("/")[:-1]})


@cache
def _contents() -> Json:
    schema = SchemaGenerator().get_schema(request=None, public=True)
    return {
        "calls": [
            _call(path, method, call)
            for path, calls in schema["paths"].items()
            for method, call in calls.items()
        ],
        "shapes": {
            name: [
                _field(key, field, shape.get("required", [])) for key, field in shape["properties"].items()
            ]
            for name, shape in schema["components"]["schemas"].items()
        },
    }


def _call(path: str, method: str, call: Json) -> Json:
    answers = sorted(call["responses"].items())
    return {
        "method": method.upper(),
        "path": path,
        "description": call.get("description", ""),
        "query": [
            parameter["name"] for parameter in call.get("parameters", []) if parameter["in"] == "query"
        ],
        "body": _shape_of(call.get("requestBody", {})),
        "answers": [(status, _shape_of(answer)) for status, answer in answers if status < "400"],
        "errors": [status for status, _answer in answers if status >= "400"],
    }


def _field(name: str, field: Json, required: list[str]) -> Json:
    item = field.get("items", field)
    options = [str(option) for option in item.get("enum", []) if option is not None]
    shape = _name_of(item)
    return {
        "name": name,
        "kind": "list of " * ("items" in field)
        + ("" if shape else " | ".join(options) or item.get("type", "")),
        "shape": shape,
        "notes": ", or null" * field.get("nullable", False) + ", optional" * (name not in required),
        "description": "" if options else field.get("description", ""),
    }


def _shape_of(message: Json) -> str:
    return _name_of(message.get("content", {}).get("application/json", {}).get("schema", {}))


def _name_of(schema: Json) -> str:
    return str(schema.get("allOf", [schema])[0].get("$ref", "")).rpartition("/")[2]
