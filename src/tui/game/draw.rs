//! The board, with the clock below it and the result or a question over it.

use ratatui::style::Style;

use super::GameScreen;
use crate::player::{Environment, Storage};
use crate::scene::Controls;
use crate::session::{Activity, ClockFace, Conclusion, Highlights, Input, Prompt, ResultForPlayer};
use crate::tui::board::{Board, legend};
use crate::tui::canvas::{Area, Canvas, wrap};
use crate::tui::column::{Column, beside_board};
use crate::tui::command::Command;
use crate::tui::lettering;
use crate::tui::palette::{AMBER, DUSK, FAINT, GREEN, HEADING, LILAC, PLAIN, RED, SKY, STRONG};

const CLOCK_LINES: i32 = 2;
const LEGEND_LINES: i32 = 2;
const WIDEST_BOX: i32 = 57;

impl<S: Storage, E: Environment> GameScreen<'_, S, E> {
    pub fn draw(&mut self, canvas: &mut Canvas, area: Area) {
        let area = self.draw_typed(canvas, area);
        let screen = &self.screen;
        let (mut board, side) = beside_board(area);
        if screen.activity != Activity::Play {
            canvas.clear(area, DUSK);
            (area.y..area.bottom()).for_each(|y| canvas.label(board.right(), y, "╱", Style::new().fg(LILAC)));
        }
        if let Some(clock) = screen.clock {
            board.height -= CLOCK_LINES;
            draw_clock(canvas, Area::new(board.x + 3, board.bottom(), board.width - 5, CLOCK_LINES), clock);
        }
        // A field's letters must be known at every turn, and beside the board they might be cut off.
        let has_footer = screen.controls == Controls::Slider && screen.clock.is_none();
        if has_footer {
            board.height -= LEGEND_LINES;
            let mut footer =
                Column::new(Area::new(board.x + 3, board.bottom(), board.width - 3, LEGEND_LINES));
            footer.flow(legend(&screen.scene, canvas.coloured));
            footer.draw(canvas);
        }
        let frame = self.animator.frame(&screen.scene);
        let mut camera = self.camera;
        frame.iter().flat_map(|frame| frame.marks.keys()).for_each(|&cell| camera.follow(cell));
        let scene = frame.as_ref().unwrap_or(&screen.scene);
        let none = Highlights::default();
        let highlights = if frame.is_some() && screen.clock.is_none() { &none } else { &screen.highlights };
        Board { scene, highlights }.draw(canvas, board, &mut camera);

        let mut column = self.sidebar(scene, side, canvas.coloured);
        if !has_footer {
            column.gap();
            column.flow(legend(&screen.scene, canvas.coloured));
        }
        column.draw(canvas);
        if let Some(question) = &screen.question {
            draw_question(canvas, board, question);
        } else if screen.clock.is_some_and(|clock| clock.paused) {
            draw_question(canvas, board, &Prompt { text: "Paused", detail: Vec::new() });
        } else if let (Some(ending), None, false) = (&screen.ending, &frame, self.result_hidden) {
            self.draw_result(canvas, board, ending);
        }
        self.camera.look_from(camera);
    }

    fn draw_result(&self, canvas: &mut Canvas, board: Area, ending: &Conclusion) {
        let (word, colour) = match ending.result {
            ResultForPlayer::Won => ("VICTORY", GREEN),
            ResultForPlayer::Lost => ("DEFEAT", RED),
            ResultForPlayer::Drawn => ("DRAW", AMBER),
            ResultForPlayer::Over => ("THE END", SKY),
        };
        let width = (board.width - 4).min(WIDEST_BOX);
        let reason = wrap(&ending.text, width - 4);
        let mut place = board.centred(width, lettering::HEIGHT + 3 + reason.len() as i32);
        // What decided the game stays in sight.
        let decisive = self.screen.focus.map(|cell| Command::Play(Input::Cell(cell)));
        if let Some(line) = decisive.and_then(|command| canvas.line_of(command)) {
            place.y =
                if 2 * line < board.y + board.bottom() { board.bottom() - place.height } else { board.y };
        }
        let style = Style::new().fg(colour).bold();
        canvas.frame(place, style);
        lettering::draw(canvas, Area { y: place.y + 1, ..place }, word, style);
        for (y, line) in (place.y + 2 + lettering::HEIGHT..).zip(&reason) {
            canvas.label(place.x + (width - 1) / 2, y, line, STRONG);
        }
    }
}

fn draw_question(canvas: &mut Canvas, board: Area, question: &Prompt) {
    let width = (board.width - 8).min(WIDEST_BOX);
    let detail: Vec<String> = question.detail.iter().flat_map(|text| wrap(text, width - 4)).collect();
    let place = board.centred(width, 5 + detail.len() as i32);
    let middle = place.x + (width - 1) / 2;
    canvas.frame(place, HEADING);
    canvas.label(middle, place.y + 2, question.text, STRONG);
    (place.y + 3..).zip(&detail).for_each(|(y, line)| canvas.label(middle, y, line, PLAIN));
}

fn draw_clock(canvas: &mut Canvas, area: Area, clock: ClockFace) {
    let width = area.width.max(0) as usize;
    let colour = match clock.left {
        ..0.25 => RED,
        ..0.5 => AMBER,
        _ => GREEN,
    };
    let bar = "█".repeat((clock.left * width as f32).ceil() as usize);
    canvas.text(area.x, area.y, &"░".repeat(width), FAINT);
    canvas.text(area.x, area.y, &bar, Style::new().fg(colour));
    let state = if clock.paused { ", paused" } else { "" };
    let pace = format!("speed {}: {:.1} seconds a turn{state}", clock.speed, clock.seconds);
    canvas.text(area.x, area.y + 1, &pace, PLAIN);
}
