//! The flags that choose the rules. They follow from the list of [`RuleOption`]s.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use merels_rules::{Input, NamedRules, RuleOption, RuleOptions, RulesError};

const NAMED_GAME: &str = "rules";

/// What the flags say about the rules.
pub struct RuleFlags(pub RuleOptions);

fn flag(name: String, help: &'static str) -> Arg {
    Arg::new(name.clone()).long(name).global(true).help(help)
}

fn opposite(option: &RuleOption) -> String {
    format!("no-{}", option.flag())
}

fn named_game() -> Arg {
    let help = "A known game, which the options below may change; `merels rules` lists them";
    let names = PossibleValuesParser::new(NamedRules::ALL.iter().map(|named| named.name));
    flag(NAMED_GAME.into(), help)
        .value_name("NAME")
        .ignore_case(true)
        .value_parser(names.try_map(|name| name.parse::<NamedRules>()))
}

/// The flag of `option`, and its opposite if it has one.
fn flags_of(option: &'static RuleOption) -> Vec<Arg> {
    let own = flag(option.flag(), option.about.help);
    match option.about.input {
        Input::Switch => vec![own.action(ArgAction::SetTrue)],
        Input::SwitchWithOpposite(help) => {
            let on = own.overrides_with(opposite(option));
            let off = flag(opposite(option), help).overrides_with(option.flag());
            vec![
                on.action(ArgAction::SetTrue),
                off.action(ArgAction::SetTrue),
            ]
        }
        Input::OneOf(placeholder) => {
            let values = option.about.choices.iter().map(|choice| choice.value);
            let values = PossibleValuesParser::new(values);
            vec![
                own.value_name(placeholder)
                    .ignore_case(true)
                    .value_parser(values),
            ]
        }
        Input::Text(placeholder) => {
            let checked = |text: &str| -> Result<String, RulesError> {
                option.set(&mut RuleOptions::default(), text)?;
                Ok(text.to_owned())
            };
            vec![own.value_name(placeholder).value_parser(checked)]
        }
    }
}

/// The value that the command line gives `option`, as text.
fn given<'a>(option: &RuleOption, matches: &'a ArgMatches) -> Option<&'a str> {
    match option.about.input {
        Input::OneOf(_) | Input::Text(_) => matches.get_one(&option.flag()).map(String::as_str),
        _ if matches.get_flag(&option.flag()) => Some("true"),
        Input::SwitchWithOpposite(_) if matches.get_flag(&opposite(option)) => Some("false"),
        _ => None,
    }
}

impl clap::Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command
            .arg(named_game())
            .args(RuleOption::ALL.iter().flat_map(flags_of))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = RuleOptions::default();
        for option in RuleOption::ALL {
            if let Some(text) = given(option, matches) {
                let refusal = |error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error);
                option.set(&mut options, text).map_err(refusal)?;
            }
        }
        Ok(match matches.get_one::<NamedRules>(NAMED_GAME) {
            Some(named) => Self(named.with(options)),
            None => Self(options),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
