; A later pattern wins. The grammar cannot tell a type from a variable in a dotted name, so convention decides.

(identifier) @variable

((identifier) @type
  (#match? @type "^[A-Z]"))

((identifier) @constant
  (#match? @constant "^[A-Z][A-Z0-9_]+$"))

; Declarations

(class_declaration name: (identifier) @type)
(interface_declaration name: (identifier) @type)
(enum_declaration name: (identifier) @type)
(record_declaration name: (identifier) @type)
(annotation_declaration name: (identifier) @type)
(type_parameter name: (identifier) @type)
(constructor_declaration name: (identifier) @constructor)
(method_declaration name: (identifier) @function.method)
(enum_constant name: (identifier) @constant)
(parameter name: (identifier) @variable.parameter)
(inferred_parameters (identifier) @variable.parameter)

; Uses

(_ type: (identifier) @type)
(generic_type (identifier) @type)
(type_arguments (identifier) @type)
(call name: (identifier) @function.method)
(method_reference name: (identifier) @function.method)
(field_access name: (identifier) @property)
(element_pair name: (identifier) @property)
(_ label: (identifier) @label)
(annotation "@" @attribute)
(annotation name: (identifier) @attribute)
(annotation name: (qualified_name name: (identifier) @attribute))

((_ type: (identifier) @keyword)
  (#eq? @keyword "var"))

; Tokens

[(primitive_type) (void)] @type.builtin
[(this) (super)] @variable.builtin
[(true) (false) (null)] @constant.builtin
[(integer_literal) (floating_literal)] @number
[(character_literal) (string_literal) (text_block)] @string
[(line_comment) (block_comment)] @comment

[
  "abstract" "assert" "break" "case" "catch" "class" "continue" "default" "do" "else" "enum" "exports" "extends"
  "final" "finally" "for" "if" "implements" "import" "instanceof" "interface" "module" "native" "new" "non-sealed"
  "open" "opens" "package" "permits" "private" "protected" "provides" "public" "record" "requires" "return" "sealed"
  "static" "strictfp" "switch" "synchronized" "throw" "throws" "to" "transient" "transitive" "try" "uses" "volatile"
  "when" "while" "with" "yield"
] @keyword

(_ operator: _ @operator)
(conditional_expression ["?" ":"] @operator)
["=" "++" "--" "->" "::"] @operator
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," ";" "." "..."] @punctuation.delimiter
