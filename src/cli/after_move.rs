//! What a player is told once they have signed something.

use std::io::{IsTerminal, stderr, stdout};

use super::advice::log_argument;
use super::context::Context;
use super::fitting::{Part, Window};
use super::report::{self, Style};
use super::{leagues, terminal_report};
use crate::log::Mode;
use crate::player::OpenGame;
use crate::transport::LongMessage;

/// `printed` is the heading and the text that will follow on the screen, unless that goes into a mail.
pub async fn tell(signed: &OpenGame, printed: Option<(&str, &str)>, context: &Context) {
    let output = context.output;
    if !output.json {
        let as_printed = signed.once_printed();
        output.advise(&match Window::of(&stderr()) {
            Some(window) => {
                let others = context.said.take() + &terminal_report::notices_of(signed) + &to_follow(printed);
                let rows = window.rows_beside(&others);
                fitted(&as_printed, window, rows, context).await
            }
            None => {
                let view = signed.game().view(None);
                report::full(&as_printed, &view, context.contacts(), Style::for_stream(&stderr()))
                    + &leagues::line_on(signed.game(), context).await
            }
        });
    }
    context.tell(signed.notices());
    if let Some((heading, _)) = printed {
        output.advise(heading);
    }
}

/// All that has to stay in sight below the report.
fn to_follow(printed: Option<(&str, &str)>) -> String {
    // A line or two say where a mail has gone.
    let Some((heading, text)) = printed else { return "\n\n".to_owned() };
    let warning = LongMessage::of(text).map(|long| format!("warning: {long}\n")).unwrap_or_default();
    format!("{heading}\n{warning}{}", if stdout().is_terminal() { text } else { "" })
}

async fn fitted(signed: &OpenGame, window: Window, rows: usize, context: &Context) -> String {
    let (view, style) = (signed.game().view(None), Style::for_stream(&stderr()));
    let scene = report::scene_of(&view, style);
    let mut report = terminal_report::of_game(signed, &view, &scene, (style, window), context).await;
    report.way_to_the_rest = format!("To see more: pbm show {}", log_argument(signed));
    let is_my_answer =
        |last: &crate::referee::Record| last.turn.is_some() && Some(last.side) == signed.side();
    if signed.mode() == Mode::TwoPlayer && view.recent().last().is_some_and(is_my_answer) {
        report.sections.retain(|section| section.part != Part::EarlierMove);
    }
    report.with_board_if_room(rows)
}
