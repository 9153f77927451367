//! The Fluent files in `catalogues/`, each named by its language's tag.

use crate::{Language, Speaker, Value};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use rust_embed::Embed;
use std::sync::{LazyLock, OnceLock};

const ENGLISH: &str = "en";

#[derive(Embed)]
#[folder = "catalogues/"]
struct Files;

pub struct Catalogue {
    pub tag: String,
    /// Made on first use, since a command needs only one.
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

static ALL: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    let of_file = |name: &str| {
        Some(Catalogue {
            tag: name.strip_suffix(".ftl")?.to_owned(),
            bundle: OnceLock::new(),
        })
    };
    Files::iter().filter_map(|name| of_file(&name)).collect()
});

/// The sound entries of a file. The tests refuse a file that has others.
fn resource(tag: &str) -> FluentResource {
    let file = Files::get(&format!("{tag}.ftl")).expect("the file is built in");
    let text = String::from_utf8_lossy(&file.data).into_owned();
    FluentResource::try_new(text).unwrap_or_else(|(sound, _)| sound)
}

impl Catalogue {
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// The one for a tag or a locale, such as `de`, `de-AT` or `de_AT.UTF-8`.
    pub fn named(locale: &str) -> Option<&'static Self> {
        let language = locale.trim().split(['-', '_', '.', '@']).next()?;
        ALL.iter()
            .find(|known| known.tag.eq_ignore_ascii_case(language))
    }

    /// Its entries, after the English ones that stand in for any that it lacks.
    pub(crate) fn resources(&self) -> Vec<FluentResource> {
        let mut tags = vec![ENGLISH, &self.tag];
        tags.dedup();
        tags.into_iter().map(resource).collect()
    }

    fn bundle(&self) -> &FluentBundle<FluentResource> {
        self.bundle.get_or_init(|| {
            let locale = self.tag.parse().unwrap_or_default();
            let mut bundle = FluentBundle::new_concurrent(vec![locale]);
            // Those marks are for text that runs from right to left, and terminals show them.
            bundle.set_use_isolating(false);
            for resource in self.resources() {
                bundle.add_resource_overriding(resource);
            }
            bundle
        })
    }
}

impl Speaker for Catalogue {
    /// An unknown entry reads as its name, and a missing variable as `{$name}`.
    fn word(&self, id: &str, variables: Vec<(&'static str, Value)>) -> String {
        let bundle = self.bundle();
        let Some(pattern) = bundle.get_message(id).and_then(|entry| entry.value()) else {
            return id.to_owned();
        };
        let mut arguments = FluentArgs::new();
        for (name, value) in variables {
            match value {
                Value::Text(text) => arguments.set(name, FluentValue::from(text)),
                Value::Number(number) => arguments.set(name, FluentValue::from(number)),
            }
        }
        bundle
            .format_pattern(pattern, Some(&arguments), &mut Vec::new())
            .into_owned()
    }
}

impl Language {
    /// The language of all that programs read.
    pub fn english() -> Self {
        Self::named(ENGLISH).expect("the English catalogue is built in")
    }

    /// As [`Catalogue::named`].
    pub fn named(locale: &str) -> Option<Self> {
        Some(Self(Catalogue::named(locale)?))
    }
}
