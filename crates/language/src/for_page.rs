//! A catalogue as the JSON that `web/page/catalogue.js` reads.
//!
//! The page has no build step and no library, so Fluent's own parser reads the file here. An entry
//! becomes a text, or a list of parts:
//!
//! | Fluent | part |
//! |---|---|
//! | text | the text |
//! | `{ $count }` | `{"$": "count"}` |
//! | `{ another-entry }` | `{"@": "another-entry"}` |
//! | `{ $count -> [one] … *[other] … }` | `{"$": "count", "is": {"one": …}, "else": …}` |

use crate::Catalogue;
use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, Variant, VariantKey,
};
use serde_json::{Map, Value, json};

/// The entries that only the terminal shows.
const TERMINAL: &str = "terminal-";

fn pattern(Pattern { elements }: &Pattern<&str>) -> Option<Value> {
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => Some(json!(value)),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    let parts: Vec<_> = elements.iter().map(part).collect::<Option<_>>()?;
    Some(match &parts[..] {
        [text @ Value::String(_)] => text.clone(),
        _ => parts.into(),
    })
}

fn placeable(expression: &Expression<&str>) -> Option<Value> {
    use InlineExpression::{MessageReference, StringLiteral, VariableReference};
    match expression {
        Expression::Inline(StringLiteral { value }) if !value.contains('\\') => Some(json!(value)),
        Expression::Inline(VariableReference { id }) => Some(json!({ "$": id.name })),
        Expression::Inline(MessageReference {
            id,
            attribute: None,
        }) => Some(json!({ "@": id.name })),
        Expression::Select {
            selector: VariableReference { id },
            variants,
        } => choice(id.name, variants),
        _ => None,
    }
}

fn choice(variable: &str, variants: &[Variant<&str>]) -> Option<Value> {
    let mut part = json!({ "$": variable, "is": {} });
    for variant in variants {
        let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) =
            variant.key;
        if variant.default {
            part["else"] = pattern(&variant.value)?;
        } else {
            part["is"][key] = pattern(&variant.value)?;
        }
    }
    Some(part)
}

impl Catalogue {
    /// An entry that uses more of Fluent than the page knows stays English, and fails the tests.
    pub fn for_page(&self) -> String {
        let mut entries = Map::new();
        for resource in self.resources() {
            for entry in resource.entries() {
                if let Entry::Message(message) = entry
                    && !message.id.name.starts_with(TERMINAL)
                    && let Some(parts) = message.value.as_ref().and_then(pattern)
                {
                    entries.insert(message.id.name.to_owned(), parts);
                }
            }
        }
        json!({ "tag": self.tag, "entries": entries }).to_string()
    }
}
