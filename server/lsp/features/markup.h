// Renders a Hover as Markdown or as plain text.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>

#include "analysis/ide/hover.h"

namespace flowlens::lsp {

/// CommonMark in which no text of the hover can act as markup. `address` gives the URI of a link.
std::string hover_markdown(const Hover& hover, absl::FunctionRef<std::string(Place)> address);
std::string hover_plain_text(const Hover& hover);

/// The text with each control character, line feeds apart, as a Java escape, so that no terminal acts on it.
std::string without_controls(std::string_view text);

}  // namespace flowlens::lsp
