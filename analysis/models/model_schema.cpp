#include "analysis/models/model_schema.h"

#include <fmt/format.h>

#include "analysis/models/entry_reader.h"
#include "analysis/models/model_file.h"

namespace flowlens {

std::string model_schema() {
    std::string clause = fmt::format(R"((?=\\s*(({})\\b|;|$)|[^;]*->)[^;]*)", fmt::join(clause_keywords(), "|"));
    return fmt::format(R"json({{
  "$schema": "http://json-schema.org/draft-07/schema#",
  "$comment": "Generated from analysis/models/model_schema.cpp. Do not edit.",
  "title": "flowlens models",
  "type": "object",
  "required": ["version"],
  "properties": {{ "version": {{ "description": "The version of the format.", "const": {0} }} }},
  "additionalProperties": {{ "$ref": "#/definitions/class" }},
  "definitions": {{
    "class": {{
      "description": "The models of a class. Each key names methods, as in `find(key, ...)`.",
      "type": "object",
      "properties": {{
        "extends": {{
          "description": "The class's supertypes, for where its jar is missing.",
          "type": ["string", "array"],
          "items": {{ "type": "string" }}
        }}
      }},
      "additionalProperties": {{
        "anyOf": [
          {{ "$ref": "#/definitions/clauses" }},
          {{ "type": "array", "items": {{ "$ref": "#/definitions/clauses" }} }},
          {{ "$ref": "#/definitions/class" }}
        ]
      }}
    }},
    "clauses": {{
      "description": "Clauses with semicolons between them, such as `pure; text == null -> true`.",
      "type": "string",
      "pattern": "^({1}(;|$))*$"
    }}
  }}
}}
)json",
                       model_format_version, clause);
}

}  // namespace flowlens
