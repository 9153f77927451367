//! All that merels says to a player, in each language.
//!
//! Code never builds a sentence. It makes a [`Message`]: the name of an entry in the Fluent
//! catalogues, with the facts that the entry needs. A [`Language`] turns that into text at the last
//! moment, so one explanation can go to a screen in German and into a record in English.
//!
//! ```
//! use merels_language::{Language, message};
//! use merels_rules::Colour;
//!
//! let turn = message!("to-move", side = Colour::Black);
//! assert_eq!(Language::english().say(&turn), "Black to move");
//! assert_eq!(Language::named("de_AT.UTF-8").unwrap().say(&turn), "Schwarz am Zug");
//! ```
//!
//! **This crate is internal to merels.** `docs/languages.md` is for translators.

#![allow(
    missing_docs,
    reason = "an internal crate, which documents only what a name does not say"
)]

#[cfg(not(target_arch = "wasm32"))]
mod catalogue;
#[cfg(not(target_arch = "wasm32"))]
mod for_page;
mod language;
mod message;

#[cfg(not(target_arch = "wasm32"))]
pub use catalogue::Catalogue;
pub use language::{Language, Speaker, Value};
pub use message::{Argument, Message};
