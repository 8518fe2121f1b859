use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use crate::cli::advice::example_turn;
use crate::cli::context::Context;
use crate::cli::fitting::Window;
use crate::game::{Chance, OptionSpec, Position, Rules, Solo};

const COMMON: &str = include_str!("../../../docs/rules/common.md");

#[derive(clap::Args)]
pub struct Arguments {
    /// The game to explain
    game: Option<String>,
}

#[derive(Serialize)]
struct Overview {
    games: Vec<RulesFacts>,
    common: &'static str,
}

#[derive(Serialize)]
struct RulesFacts {
    game: &'static str,
    title: &'static str,
    summary: &'static str,
    sides: [&'static str; 2],
    dice: bool,
    solo: bool,
    options: BTreeMap<&'static str, OptionFacts>,
    rules: &'static str,
    postal: Option<&'static str>,
    classic: Option<&'static str>,
}

#[derive(Serialize)]
struct OptionFacts {
    default: &'static str,
    takes: String,
}

fn describe(rules: &Rules) -> RulesFacts {
    let option =
        |spec: &OptionSpec| (spec.name(), OptionFacts { default: spec.default_value(), takes: spec.range() });
    RulesFacts {
        game: rules.name(),
        title: rules.title(),
        summary: rules.summary(),
        sides: rules.sides,
        dice: rules.chance != Chance::None,
        solo: rules.solo() != Solo::No,
        options: rules.options().iter().map(option).collect(),
        rules: rules.page(),
        postal: rules.postal().map(Rules::name),
        classic: rules.classic().map(Rules::name),
    }
}

fn overview(games: &[&'static Rules]) -> String {
    let line = |rules: &&Rules| format!("  {:<13} {}\n", rules.name(), rules.summary());
    let (classic, by_message): (Vec<&Rules>, Vec<&Rules>) =
        crate::session::in_menu_order(games).into_iter().partition(|rules| rules.postal().is_some());
    format!(
        "{COMMON}\n# The games\n\nTo play a friend by message, choose one of these. A name that ends in 2\nhas rules \
         that are changed to make the game short and fair:\n\n{}\nThe authors' classic rules, which are long or \
         one-sided by message:\n\n{}\nFor one game's rules: pbm rules <game>\n",
        by_message.iter().map(line).collect::<String>(),
        classic.iter().map(line).collect::<String>(),
    )
}

/// A terminal is left showing the end of what is printed, so there the page is followed by its gist.
fn explained(rules: &'static Rules) -> String {
    let Some(window) = Window::of(&std::io::stdout()) else { return rules.page().to_owned() };
    let name = rules.name();
    let mut gist = vec![format!("# {} in short", rules.title()), rules.brief().to_owned()];
    gist.push(format!("To start: pbm new {name}\n{}", example_move(rules).unwrap_or_default()));
    gist.push(format!("The whole rules are above. To read them from the top:\npbm rules {name} | more"));
    let options = textwrap::Options::new(window.columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    format!("{}\n{}\n", rules.page(), textwrap::fill(&gist.join("\n\n"), options))
}

fn example_move(rules: &'static Rules) -> Option<String> {
    let mut position = Position::new(rules, &[], false).ok()?;
    position.roll(&mut |bound| bound / 2);
    let turn = position.in_words(&example_turn(&position)).replace('+', " ");
    Some(format!("A move looks like this: pbm apply <log> {turn}"))
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    if let Some(name) = arguments.game {
        let rules = context.rules_named(&name)?;
        return context.output.report(|| describe(rules), || explained(rules));
    }
    let games = context.player.games();
    context.output.report(
        || Overview { games: games.iter().map(|rules| describe(rules)).collect(), common: COMMON },
        || overview(games),
    )
}
