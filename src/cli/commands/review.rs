use std::ffi::OsString;
use std::io::IsTerminal;

use anyhow::Result;
use serde::Serialize;

use crate::cli::context::{Context, System};
use crate::cli::failure::Failure;
use crate::cli::fitting::{Window, board_or_sentences};
use crate::cli::input::{LOG_HELP, load};
use crate::cli::report::{Style, WIDTH};
use crate::cli::terminal_report::terminal_scene;
use crate::cli::thinking::ThinkingFlags;
use crate::notation::counted;
use crate::player::Environment;
use crate::referee::Match;
use crate::review::{Mistake, Review};

/// The graph has this many rows on each side of its axis.
const GRAPH_ROWS: i32 = 4;
const GRAPH_COLUMNS: usize = 64;

#[derive(clap::Args)]
#[command(
    mut_arg("level", |flag| flag.help("Point out only the mistakes that the bot can see at this level [default: hard]")),
    mut_arg("think", |flag| flag.help("How long the bot thinks about each turn, in milliseconds")),
    mut_arg("nodes", |flag| flag.help("How many positions it looks at for each turn [default: up to 100000]"))
)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    thinking: ThinkingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let game = load(&arguments.log, context).await?.game;
    let thinking = arguments.thinking;
    let Some(mut review) = Review::start(&game, thinking.level.unwrap_or_default(), thinking.effort()) else {
        let status = game.view(None).status();
        let message =
            format!("Only a finished game is reviewed. {status}\nFor advice on a move: pbm hint <log>");
        return Err(Failure::usage(message).into());
    };
    finish_showing_progress(&mut review, context);
    context.output.report(|| facts(&game, &review), || text(&game, &review))
}

/// A terminal has one line that counts up. Anything else gets a line for each quarter.
fn finish_showing_progress(review: &mut Review, context: &Context) {
    let is_terminal = std::io::stderr().is_terminal();
    let interval = if is_terminal { 1 } else { 25 };
    let mut shown = None;
    while review.percent_done() < 100 {
        let percent = review.percent_done() / interval * interval;
        if shown.replace(percent) != Some(percent) {
            context.output.progress(&format!("Reviewing: {percent}%"));
        }
        review.step(|| System.now());
    }
    context.output.progress("");
}

#[derive(Serialize)]
struct Facts {
    id: String,
    game: &'static str,
    result: Option<&'static str>,
    turns: usize,
    advantage: Vec<i8>,
    graph: bool,
    judged: bool,
    mistakes: Vec<MistakeFacts>,
}

#[derive(Serialize)]
struct MistakeFacts {
    turn: usize,
    side: &'static str,
    played: String,
    better: String,
    explanation: String,
}

fn facts(game: &Match, review: &Review) -> Facts {
    let rules = game.rules();
    let mistake_facts = |mistake: &Mistake| MistakeFacts {
        turn: mistake.turn,
        side: rules.side_name(mistake.side),
        played: mistake.played.to_string(),
        better: mistake.better.to_string(),
        explanation: mistake.explanation.clone(),
    };
    Facts {
        id: game.log().id(),
        game: rules.name(),
        result: game.view(None).result(),
        turns: game.log().turns(),
        advantage: review.advantage(),
        graph: review.has_graph(),
        judged: review.judges_turns(),
        mistakes: review.mistakes().into_iter().map(mistake_facts).collect(),
    }
}

fn text(game: &Match, review: &Review) -> String {
    let (rules, log) = (game.rules(), game.log());
    let mut text = format!(
        "{}, game {}, {}\n{}\n\n{}{}\n",
        rules.title(),
        log.short_id(),
        counted(log.turns(), "turn"),
        textwrap::fill(&game.view(None).status(), WIDTH),
        if review.has_graph() { graph(review) + "\n" } else { String::new() },
        textwrap::fill(&review.summary(), WIDTH),
    );
    let mistakes = review.mistakes();
    let (style, view) = (Style::for_stream(&std::io::stdout()), game.view(None));
    for mistake in &mistakes {
        let Mistake { turn, side, played, explanation, .. } = mistake;
        let indented = textwrap::Options::new(WIDTH)
            .initial_indent("    ")
            .subsequent_indent("    ")
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let explanation = textwrap::fill(explanation, indented);
        let played = style.spell(played, view.position());
        text += &format!("\n{turn}. {} {played}\n{explanation}\n", rules.side_name(*side));
        text += &board_before(*turn, game, style).unwrap_or_default();
    }
    if let Some(Mistake { turn, better, .. }) = mistakes.first() {
        let better = style.spell(better, view.position());
        text += &format!("\nTo see a better move on the board: pbm try <log> --at {} {better}\n", turn - 1);
    }
    text
}

/// The board that the player of this turn saw.
fn board_before(turn: usize, game: &Match, style: Style) -> Option<String> {
    let scene = game.view_at(turn - 1)?.scene();
    let window = Window::of(&std::io::stdout()).unwrap_or(Window { columns: WIDTH, rows: 24 });
    let board = board_or_sentences(terminal_scene(&scene, style, window));
    Some(format!("\nThe board before turn {turn}:\n{board}"))
}

/// Bars above the axis for the first side, and below it for the second. A `?` on the axis is a mistake.
fn graph(review: &Review) -> String {
    let advantage = review.advantage();
    let turns_a_column = advantage.len().div_ceil(GRAPH_COLUMNS);
    let bar = |turns: &[i8]| {
        let last = f64::from(turns[turns.len() - 1]);
        (last * f64::from(GRAPH_ROWS) / 100.0).round() as i32
    };
    let bars: Vec<i32> = advantage.chunks(turns_a_column).map(bar).collect();
    let blamed: Vec<usize> = review.mistakes().iter().map(|it| it.turn / turns_a_column).collect();
    let (top, foot) = review.poles();
    let lowest_row = if foot.is_some() { -GRAPH_ROWS } else { 0 };
    let foot = foot.unwrap_or_default();
    let margin = top.len().max(foot.len()).max("turn".len());
    let mut text = String::new();
    for row in (lowest_row..=GRAPH_ROWS).rev() {
        let sign = |(column, &bar): (usize, &i32)| match row {
            0 if blamed.contains(&column) => '?',
            0 => '-',
            _ if (1..=bar).contains(&row) || (bar..0).contains(&row) => '#',
            _ => ' ',
        };
        let label = match row {
            GRAPH_ROWS => top,
            _ if row == -GRAPH_ROWS => foot,
            _ => "",
        };
        let signs: String = bars.iter().enumerate().map(sign).collect();
        text += &format!("{label:>margin$} |{}\n", signs.trim_end());
    }
    let scale: String =
        (0..bars.len()).step_by(10).map(|column| format!("{:<10}", column * turns_a_column)).collect();
    text + &format!("{:>margin$}  {}\n", "turn", scale.trim_end())
}
