//! Every catalogue is sound and whole, and has no entry that nothing uses.

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use merels_language::{Catalogue, Language, say};
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const SOURCES: [&str; 4] = ["cli/src", "crates", "web", "bindings/wasm/src"];

type Names = BTreeSet<String>;

/// What an entry is made of, beside its text.
#[derive(Clone, Default)]
struct Parts {
    variables: Names,
    references: Names,
    /// Each variable that it chooses by, with each key, as in `goal=win`.
    keys: Names,
}

impl Parts {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { .. } => {}
                PatternElement::Placeable {
                    expression: Expression::Inline(inline),
                } => self.add_inline(inline),
                PatternElement::Placeable {
                    expression: Expression::Select { selector, variants },
                } => {
                    self.add_inline(selector);
                    let InlineExpression::VariableReference { id } = selector else {
                        panic!("the page chooses only by variables")
                    };
                    for variant in variants {
                        if let VariantKey::Identifier { name } = variant.key {
                            self.keys.insert(format!("{}={name}", id.name));
                        }
                        self.add(&variant.value);
                    }
                }
            }
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => self.variables.insert(id.name.into()),
            InlineExpression::MessageReference {
                id,
                attribute: None,
            } => self.references.insert(id.name.into()),
            InlineExpression::StringLiteral { value } if !value.contains('\\') => false,
            other => panic!("the page cannot word {other:?}"),
        };
    }
}

fn entries(tag: &str) -> BTreeMap<String, Parts> {
    let path = format!("{}/catalogues/{tag}.ftl", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(path).unwrap();
    let resource = fluent_syntax::parser::parse(&text[..])
        .unwrap_or_else(|(_, errors)| panic!("{tag}: {errors:?}"));
    let mut entries = BTreeMap::new();
    for entry in resource.body {
        assert!(
            !matches!(entry, Entry::Term(_)),
            "{tag}: use an entry in place of a term"
        );
        if let Entry::Message(message) = entry {
            let mut parts = Parts::default();
            parts.add(&message.value.unwrap());
            let id = message.id.name;
            assert!(
                entries.insert(id.to_owned(), parts).is_none(),
                "{tag} has {id} twice"
            );
        }
    }
    entries
}

/// The parts of an entry, with those of the entries that it refers to.
fn whole(id: &str, entries: &BTreeMap<String, Parts>) -> Parts {
    let own = entries.get(id).unwrap_or_else(|| panic!("{id} is missing"));
    let mut all = own.clone();
    for reference in &own.references {
        let more = whole(reference, entries);
        all.variables.extend(more.variables);
        all.references.extend(more.references);
        all.keys.extend(more.keys);
    }
    all
}

/// The entries that the code names, and the families of which it names members.
fn named_by_code() -> (Names, Names) {
    let entry = Regex::new(r#"(?:\bt\(|\bmessage!\(|\bsay!\([^"]+)\s*"([\w-]+)""#).unwrap();
    let placeholder = Regex::new(r#"[>"]\s*\{([\w-]+)\}\s*[<"]"#).unwrap();
    let family = Regex::new(r#"\bt\(`([\w-]+)-\$\{|\bof_family\(\s*"([\w-]+)""#).unwrap();
    let mut entries = Names::new();
    let mut families = Names::new();
    let files = SOURCES
        .iter()
        .flat_map(|folder| walkdir::WalkDir::new(Path::new(ROOT).join(folder)));
    for file in files {
        let path = file.unwrap().into_path();
        let is_test =
            path.file_name().unwrap() == "tests.rs" || path.parent().unwrap().ends_with("tests");
        let pattern = match path.extension().and_then(|ending| ending.to_str()) {
            Some("rs" | "js") if !is_test => &entry,
            Some("html") => &placeholder,
            _ => continue,
        };
        let text = fs::read_to_string(&path).unwrap();
        entries.extend(
            pattern
                .captures_iter(&text)
                .map(|found| found[1].to_owned()),
        );
        let first_group = |found: regex::Captures| format!("{}-", found.extract::<1>().1[0]);
        families.extend(family.captures_iter(&text).map(first_group));
    }
    // The site's build fills these in.
    for word in ["boot", "preloads", "release"] {
        entries.remove(word);
    }
    (entries, families)
}

#[test]
fn every_language_has_each_entry_that_the_code_names_and_no_other() {
    let (mut used, families) = named_by_code();
    let english = entries("en");
    for family in &families {
        let members: Vec<_> = english
            .keys()
            .filter(|id| id.starts_with(family))
            .cloned()
            .collect();
        assert!(!members.is_empty(), "{family} has no members");
        used.extend(members);
    }
    for Catalogue { tag, .. } in Catalogue::all() {
        let own = entries(tag);
        let missing: Vec<_> = used.iter().filter(|id| !own.contains_key(*id)).collect();
        assert!(missing.is_empty(), "{tag} lacks {missing:?}");
        let referred: Names = used
            .iter()
            .flat_map(|id| whole(id, &own).references)
            .collect();
        let is_unused = |id: &&String| !used.contains(*id) && !referred.contains(*id);
        let unused: Vec<_> = own.keys().filter(is_unused).collect();
        assert!(unused.is_empty(), "nothing uses {unused:?} of {tag}");
    }
}

#[test]
fn a_translation_uses_only_the_variables_and_keys_that_the_english_has() {
    let english = entries("en");
    let is_plural = |key: &&String| {
        ["=one", "=two", "=few", "=many", "=other"]
            .iter()
            .any(|end| key.ends_with(end))
    };
    for Catalogue { tag, .. } in Catalogue::all() {
        let own = entries(tag);
        for id in english.keys() {
            let theirs = whole(id, &own);
            let ours = whole(id, &english);
            let strange: Vec<_> = theirs.variables.difference(&ours.variables).collect();
            assert!(strange.is_empty(), "{id} of {tag} has {strange:?}");
            let strange = theirs
                .keys
                .difference(&ours.keys)
                .find(|key| !is_plural(key));
            assert_eq!(strange, None, "{id} of {tag}");
        }
    }
}

#[test]
fn a_locale_finds_its_language_and_each_knows_its_tag() {
    for catalogue in Catalogue::all() {
        assert_eq!(say!(Language(catalogue), "language-tag"), catalogue.tag);
    }
    for locale in ["hu", "HU", "hu-HU", "hu_HU.UTF-8", "hu@euro"] {
        assert_eq!(Catalogue::named(locale).unwrap().tag, "hu");
    }
    assert!(Catalogue::named("hun").is_none() && Catalogue::named("").is_none());
}

#[test]
fn a_name_stays_text_and_the_page_gets_nothing_of_the_terminals() {
    let german = Language::named("de").unwrap();
    assert_eq!(
        say!(german, "friend-against", name = "{ side } 007"),
        "Gegen { side } 007"
    );
    let page = Catalogue::named("de").unwrap().for_page();
    assert!(page.contains(r#""friend-against":["Gegen ",{"$":"name"}]"#));
    assert!(!page.contains("terminal-"));
}
