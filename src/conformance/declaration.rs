//! What a game's [`Rules`] say of it before it starts.

use std::collections::BTreeSet;

use super::{Checked, require};
use crate::game::{OptionSpec, Rules, Setup};
use crate::games;

/// What the state's `result` holds when no side has won.
const RESULTS: [&str; 2] = ["draw", "over"];

pub(super) fn check(rules: &'static Rules) -> Checked {
    check_name(rules.name)?;
    let is_taken = games::named(rules.name).is_some_and(|known| !std::ptr::eq(known, rules));
    require(!is_taken, || "one of pbm's own games has this name".to_owned())?;

    let results: BTreeSet<&str> = rules.sides.into_iter().chain(RESULTS).collect();
    require(results.len() == 4 && !results.contains(""), || {
        "the sides need two different names, and neither may be draw or over".to_owned()
    })?;

    let names: BTreeSet<&str> = rules.options.iter().map(OptionSpec::name).collect();
    require(names.len() == rules.options.len(), || "two options have the same name".to_owned())?;
    rules.options.iter().try_for_each(|option| check_option(rules, option))
}

fn check_name(name: &str) -> Checked {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    require(is_plain && !name.is_empty(), || {
        format!("\"{name}\" goes into a log, so it must be small letters and digits")
    })
}

fn check_option(rules: &Rules, option: &OptionSpec) -> Checked {
    check_name(option.name)?;
    option.choices().iter().try_for_each(|value| check_name(value))?;
    let setup = Setup::new(rules, &[(option.name, option.default)], false);
    require(setup.is_ok_and(|setup| setup.text(option.name) == option.default), || {
        format!("the default of the option {} must be {}", option.name, option.range())
    })
}
