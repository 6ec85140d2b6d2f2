"""What counts as a definition in each language that tree-sitter parses.

The grammars' own tag queries also capture every call, which is several times slower, and they
miss constants and some methods. A pattern here captures `@name`, and the definition by its kind.
It may name the parent, by capturing or setting `owner`.
"""

import importlib
from functools import cache
from typing import NamedTuple

from tree_sitter import Language, Parser, Query


class Grammar(NamedTuple):
    module: str
    patterns: str
    loader: str = "language"
    has_gaps: bool = False
    """Whether it rejects some valid code. Keywords then stand in for what it could not parse."""


def _named(kind: str, *node_types: str) -> str:
    return "".join(f"({node_type} name: (_) @name) @{kind}\n" for node_type in node_types)


_PYTHON = f"""
{_named("function", "function_definition")} {_named("class", "class_definition")}
(module (expression_statement (assignment left: (identifier) @name) @variable))
"""
_CALLABLE = "[(arrow_function) (function_expression) (generator_function)]"
_SCRIPT = f"""
{_named("function", "function_declaration", "generator_function_declaration", "method_definition")}
{_named("class", "class_declaration", "class")}
(variable_declarator name: (identifier) @name value: {_CALLABLE}) @function
(pair key: (property_identifier) @name value: {_CALLABLE}) @function
(assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name) right: {_CALLABLE}) @function
(program (_ (variable_declarator name: (identifier) @name value: (_) @value) @variable))
(export_statement (_ (variable_declarator name: (identifier) @name) @variable))
"""
_JAVASCRIPT = f"{_SCRIPT} (field_definition property: (_) @name value: {_CALLABLE}) @function"
_TYPESCRIPT = f"""
{_SCRIPT} {_named("class", "abstract_class_declaration")} {_named("module", "internal_module")}
{_named("type", "interface_declaration", "type_alias_declaration", "enum_declaration")}
{_named("function", "function_signature", "method_signature", "abstract_method_signature")}
(public_field_definition name: (_) @name value: {_CALLABLE}) @function
"""
_GO = f"""
{_named("function", "function_declaration", "method_elem")}
{_named("type", "type_spec", "type_alias")}
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @function
(source_file (const_declaration (const_spec name: (identifier) @name) @variable))
(source_file (var_declaration (var_spec name: (identifier) @name) @variable))
(source_file (var_declaration (var_spec_list (var_spec name: (identifier) @name) @variable)))
"""
_RUST = f"""
{_named("function", "function_item", "function_signature_item", "macro_definition")}
{_named("type", "struct_item", "enum_item", "union_item", "trait_item", "type_item")}
{_named("variable", "const_item", "static_item")}
(mod_item name: (_) @name body: (_)) @module
(impl_item type: (_) @name) @scope
"""
_JAVA = f"""
{_named("function", "method_declaration", "constructor_declaration")}
{_named("class", "class_declaration", "record_declaration")}
{_named("type", "interface_declaration", "enum_declaration", "annotation_type_declaration")}
{_named("variable", "enum_constant")}
(field_declaration declarator: (variable_declarator name: (_) @name)) @variable
"""
_DECLARATOR = "(function_declarator declarator: (_) @name)"
_C = f"""
(function_definition declarator: {_DECLARATOR}) @function
(function_definition declarator: (_ {_DECLARATOR})) @function
(function_definition declarator: (_ (pointer_declarator {_DECLARATOR}))) @function
(struct_specifier name: (_) @name body: (_)) @type
(union_specifier name: (_) @name body: (_)) @type
(enum_specifier name: (_) @name body: (_)) @type
(type_definition declarator: (type_identifier) @name) @type
{_named("function", "preproc_function_def")} {_named("variable", "preproc_def")}
"""
_CPP = f"""
{_C} {_named("module", "namespace_definition")} {_named("type", "alias_declaration")}
(class_specifier name: (_) @name body: (_)) @class
"""
_RUBY = f"""
{_named("function", "method", "singleton_method")} {_named("class", "class")}
{_named("module", "module")} (assignment left: (constant) @name) @variable
"""
_C_SHARP = f"""
{_named("function", "method_declaration", "constructor_declaration")}
{_named("class", "class_declaration", "record_declaration", "struct_declaration")}
{_named("type", "interface_declaration", "enum_declaration", "delegate_declaration")}
{_named("variable", "property_declaration")}
"""
_PHP = f"""
{_named("function", "function_definition", "method_declaration")}
{_named("class", "class_declaration", "trait_declaration")}
{_named("type", "interface_declaration", "enum_declaration")}
(const_element (name) @name) @variable
"""
_SWIFT_PROPERTY = "(property_declaration name: (pattern (simple_identifier) @name)) @variable"
_SWIFT = f"""
(class_declaration declaration_kind: ["class" "actor"] name: (_) @name) @class
(class_declaration declaration_kind: ["struct" "enum"] name: (_) @name) @type
(class_declaration declaration_kind: "extension" name: (_) @name) @scope
(protocol_declaration name: (_) @name) @type
(typealias_declaration name: (type_identifier) @name) @type
(function_declaration name: (simple_identifier) @name) @function
(protocol_function_declaration name: (simple_identifier) @name) @function
(init_declaration "init" @name) @function
(enum_entry name: (_) @name) @variable
(source_file {_SWIFT_PROPERTY}) (class_body {_SWIFT_PROPERTY}) (enum_class_body {_SWIFT_PROPERTY})
"""
_KOTLIN_PROPERTY = "(property_declaration (variable_declaration (identifier) @name)) @variable"
_KOTLIN = f"""
{_named("function", "function_declaration")}
{_named("class", "class_declaration", "object_declaration")}
(type_alias type: (identifier) @name) @type
(enum_entry (identifier) @name) @variable
(source_file {_KOTLIN_PROPERTY}) (class_body {_KOTLIN_PROPERTY})
"""
_SCALA_VALUE = """
[(val_definition pattern: (identifier) @name)
 (var_definition pattern: (identifier) @name)] @variable
"""
_SCALA = f"""
{_named("function", "function_definition", "function_declaration")}
{_named("class", "class_definition", "object_definition")}
{_named("type", "trait_definition", "enum_definition", "type_definition")}
{_named("variable", "given_definition", "simple_enum_case", "full_enum_case")}
(compilation_unit {_SCALA_VALUE}) (template_body {_SCALA_VALUE})
"""
# Parents are named as Terraform refers to them: `aws_s3_bucket.logs`, `module.vpc`, `var.region`.
_HCL = """
(config_file (body (block
  (identifier) . (string_lit) @owner . (string_lit) @name . (block_start)) @type))
(config_file (body (block (identifier) @owner . (string_lit) @name . (block_start)) @module
  (#not-eq? @owner "variable") (#not-eq? @owner "output")))
(config_file (body (block (identifier) @owner . (string_lit) @name) @variable
  (#eq? @owner "output")))
(config_file (body (block (identifier) @block . (string_lit) @name) @variable
  (#eq? @block "variable") (#set! owner "var")))
(block (identifier) @block (body (attribute (identifier) @name) @variable)
  (#eq? @block "locals") (#set! owner "local"))
"""
_LUA = f"""
{_named("function", "function_declaration")}
(assignment_statement
  (variable_list . name: (_) @name) (expression_list . value: (function_definition))) @function
(field name: (identifier) @name value: (function_definition)) @function
"""
_ELIXIR_DEF = """(#match? @keyword "^def(p|macrop?|guardp?|delegate)?$")"""
_ELIXIR_HEAD = "(call target: (identifier) @name)"
_ELIXIR = f"""
((call target: (identifier) @keyword (arguments . (alias) @name)) @module
  (#any-of? @keyword "defmodule" "defprotocol"))
((call target: (identifier) @keyword (arguments . (identifier) @name)) @function {_ELIXIR_DEF})
((call target: (identifier) @keyword (arguments . {_ELIXIR_HEAD})) @function {_ELIXIR_DEF})
((call target: (identifier) @keyword
  (arguments . (binary_operator left: {_ELIXIR_HEAD} operator: "when"))) @function {_ELIXIR_DEF})
"""
_BASH = _named("function", "function_definition")

GRAMMARS = {
    extension: grammar
    for extensions, grammar in {
        "py pyi pyw": Grammar("tree_sitter_python", _PYTHON),
        "js jsx mjs cjs": Grammar("tree_sitter_javascript", _JAVASCRIPT),
        "ts mts cts": Grammar("tree_sitter_typescript", _TYPESCRIPT, "language_typescript"),
        "tsx": Grammar("tree_sitter_typescript", _TYPESCRIPT, "language_tsx"),
        "go": Grammar("tree_sitter_go", _GO),
        "rs": Grammar("tree_sitter_rust", _RUST),
        "java": Grammar("tree_sitter_java", _JAVA),
        "c": Grammar("tree_sitter_c", _C),
        "h cc cpp cxx c++ hh hpp hxx cppm ixx ipp tpp tcc inl ino cu cuh": Grammar(
            "tree_sitter_cpp", _CPP
        ),
        "rb rake": Grammar("tree_sitter_ruby", _RUBY),
        "cs": Grammar("tree_sitter_c_sharp", _C_SHARP),
        "php": Grammar("tree_sitter_php", _PHP, "language_php"),
        "swift": Grammar("tree_sitter_swift", _SWIFT, has_gaps=True),
        "kt kts": Grammar("tree_sitter_kotlin", _KOTLIN, has_gaps=True),
        "scala sc": Grammar("tree_sitter_scala", _SCALA, has_gaps=True),
        "tf hcl": Grammar("tree_sitter_hcl", _HCL),
        "lua": Grammar("tree_sitter_lua", _LUA),
        "ex exs": Grammar("tree_sitter_elixir", _ELIXIR),
        "sh bash zsh bats": Grammar("tree_sitter_bash", _BASH, has_gaps=True),
    }.items()
    for extension in extensions.split()
}


@cache
def load_grammar(grammar: Grammar) -> tuple[Parser, Query]:
    language = Language(getattr(importlib.import_module(grammar.module), grammar.loader)())
    return Parser(language), Query(language, grammar.patterns)
