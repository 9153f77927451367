//! Enums that are words in options and in JSON.

/// A closed list of things, each with a word of its own.
pub trait Named: Copy + 'static {
    const ALL: &[Self];

    fn name(self) -> &'static str;

    /// The one that `word` names, in any case.
    fn named(word: &str) -> Result<Self, String> {
        let is_meant = |known: &&Self| known.name().eq_ignore_ascii_case(word.trim());
        if let Some(&known) = Self::ALL.iter().find(is_meant) {
            return Ok(known);
        }
        let names: Vec<_> = Self::ALL.iter().map(|known| known.name()).collect();
        let word = merels_rules::excerpt(word);
        Err(format!("{word:?} is none of {}", names.join(", ")))
    }
}

/// Declares an enum that is [`Named`], and goes to and from JSON by its names.
macro_rules! named {
    (
        $(#[$doc:meta])*
        $enum:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $enum {
            $($(#[$variant_doc])* #[serde(rename = $name)] $variant,)*
        }

        impl $crate::Named for $enum {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

pub(crate) use named;
