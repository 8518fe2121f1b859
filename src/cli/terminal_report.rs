//! What a report on a game holds in a terminal, where it has to fit the window.

use super::advice::{self, Reader};
use super::context::Context;
use super::fitting::{Part, Report, Section, Window, with_whole_commands};
use super::report::{self, Style};
use super::{leagues, remedy};
use crate::notation::counted;
use crate::player::OpenGame;
use crate::referee::{Record, View};
use crate::render::{GLUE, TerminalScene};
use crate::scene::Scene;

const TURNS_WITH_A_LEGEND: usize = 6;
/// A turn that is shortened keeps so many of its orders.
const MOST_ORDERS: usize = 5;

pub fn terminal_scene(scene: &Scene, style: Style, window: Window) -> TerminalScene<'_> {
    TerminalScene { scene, coloured: style.coloured, columns: window.columns, rows: window.rows }
}

/// The board, the last round, the status and any conditional moves. `scene` is the view's [`report::scene_of`].
pub fn of_view<'a>(view: &View, scene: &'a Scene, style: Style, window: Window) -> Report<'a> {
    let terminal = terminal_scene(scene, style, window);
    let scores = scene.panels.iter().map(|panel| panel.text.clone() + "\n").collect();
    let mut sections = vec![
        Section { part: Part::Panels, text: terminal.panels(), short: scores },
        Section::new(Part::Status, view.status()),
    ];
    if view.position().turns() < TURNS_WITH_A_LEGEND {
        sections.push(Section::new(Part::Legend, terminal.legend()));
    }
    let records = report::news_in(view).rev().zip([Part::LastMove, Part::EarlierMove]);
    sections.extend(records.map(|(record, part)| of_record(record, part, view)));
    let lines = report::open_conditional_moves(view, style);
    if !lines.is_empty() {
        let short =
            format!("This log also holds {}.", counted(view.game().lines().len(), "conditional move"));
        sections.push(Section { part: Part::ConditionalMoves, text: lines, short });
    }
    Report {
        title: if style.coloured { format!("\x1b[1m{}\x1b[0m", scene.title) } else { scene.title.clone() },
        scene: terminal,
        side: view.awaits().map(|(_, side)| side),
        sections,
        way_to_the_rest: "Not all of it fits here. To see the rest, add to the command: 2>&1 | more"
            .to_owned(),
    }
}

/// As [`of_view`], with the players and what to do next.
pub async fn of_game<'a>(
    opened: &OpenGame,
    view: &View<'_>,
    scene: &'a Scene,
    (style, window): (Style, Window),
    context: &Context,
) -> Report<'a> {
    let (game, contacts) = (opened.game(), context.contacts());
    let mut report = of_view(view, scene, style, window);
    report.side = opened.side().or(report.side);
    report.sections.extend([
        Section {
            part: Part::Players,
            text: with_whole_players(&report::players(game, opened.me(), contacts)),
            short: game.one_key_notice().unwrap_or_default(),
        },
        Section::new(Part::League, leagues::line_on(game, context).await),
    ]);
    if view.is_present() {
        let reader = Reader::at_terminal(opened, context).await;
        report.sections.extend([
            Section::new(
                Part::Steps,
                with_whole_commands(&advice::next_steps(opened, view, contacts, reader)),
            ),
            Section::new(Part::Tip, with_whole_commands(&advice::tip(opened, view, reader))),
        ]);
    }
    report
}

/// The notices about a game, as the terminal shows them.
pub fn notices_of(opened: &OpenGame) -> String {
    let told = |notice: &crate::player::Notice| {
        format!("{}{}\n", if notice.is_warning() { "warning: " } else { "" }, remedy::for_notice(notice))
    };
    opened.notices().iter().map(told).collect()
}

/// Lets the line that names the players break between them.
fn with_whole_players(text: &str) -> String {
    let (players, notice) = text.split_once('\n').unwrap_or((text, ""));
    format!("{}\n{notice}", players.replace(' ', GLUE).replace(&format!(";{GLUE}"), "; "))
}

/// An entry and what it did, as one paragraph.
fn of_record(record: &Record, part: Part, view: &View) -> Section {
    let heading = record.heading(view.game().rules());
    let orders: Vec<&str> = heading.split('+').collect();
    let notes: Vec<&str> = record.notes().map(String::as_str).collect();
    let text = match &notes[..] {
        [] => orders.join(" "),
        notes => format!("{}: {}", orders.join(" "), notes.join("; ")),
    };
    let short = match orders.len() <= MOST_ORDERS && notes.is_empty() {
        true => text.clone(),
        false => format!("{} ...", orders[..orders.len().min(MOST_ORDERS)].join(" ")),
    };
    Section { part, text, short }
}

/// A position that has not been played, with some last words. It is fitted to the window, if there is one.
pub fn unplayed(view: &View, closing: &str, style: Style, window: Option<Window>) -> String {
    let Some(window) = window.filter(|_| !style.listed) else { return report::board(view, style) + closing };
    let scene = report::scene_of(view, style);
    let mut report = of_view(view, &scene, style, window);
    report.sections.push(Section::new(Part::Steps, closing.trim().to_owned()));
    report.with_board(window.rows_beside(""))
}
