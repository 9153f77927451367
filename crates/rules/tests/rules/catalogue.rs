//! What must hold of every rule option, so that a new one needs no more than its entry.

use merels_rules::sanmill::{Role, SanmillOption};
use merels_rules::{Choice, RuleOption, RuleOptions, Rules};
use std::collections::HashSet;

/// Nine men, but for one choice of one option. One that bears only on Lasker morris gets that too.
fn every_choice() -> Vec<(&'static RuleOption, String, Rules)> {
    let mut all = Vec::new();
    for option in RuleOption::ALL {
        for choice in option.about.choices {
            let value = choice.value.replace(Choice::ANY_NUMBER, "37");
            let mut options = RuleOptions::default();
            options.lasker = Some(option.name == "lasker_flying");
            option.set(&mut options, &value).unwrap();
            all.push((option, value, options.resolve(None).unwrap()));
        }
    }
    all
}

#[test]
fn each_choice_comes_back_from_its_value_and_from_the_name_of_its_rules() {
    for (option, value, rules) in every_choice() {
        assert_eq!(option.value_in(rules), value);
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
}

#[test]
fn the_first_choice_is_that_of_nine_men() {
    for option in RuleOption::ALL {
        if let Some(first) = option.about.choices.first() {
            assert_eq!(option.value_in(Rules::NINE), first.value);
        }
    }
}

#[test]
fn no_two_choices_share_a_folder() {
    let rules: HashSet<Rules> = every_choice()
        .into_iter()
        .map(|(.., rules)| rules)
        .collect();
    let folders: HashSet<String> = rules.iter().map(|rules| rules.folder()).collect();
    assert_eq!(folders.len(), rules.len());
    assert!(folders.contains("nine-37ply") && folders.contains("nine-never"));
}

#[test]
fn each_switch_of_sanmills_is_in_its_list_and_stands_for_two_values() {
    for option in RuleOption::ALL {
        let Some((switch, values)) = option.about.sanmill else {
            continue;
        };
        let listed = SanmillOption::named(switch).unwrap();
        assert_eq!((listed.name, listed.role), (switch, Role::Rule));
        for value in values {
            option.set(&mut RuleOptions::default(), value).unwrap();
        }
    }
}
