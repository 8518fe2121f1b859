//! The board, with the timer below it and the result or a question over it.

use ratatui::style::Style;

use super::Table;
use crate::game::Outcome;
use crate::referee::View;
use crate::scene::Controls;
use crate::tui::board::{Board, Highlights, legend};
use crate::tui::canvas::{Area, Canvas, wrap};
use crate::tui::column::{Column, beside_board};
use crate::tui::lettering;
use crate::tui::palette::{AMBER, GREEN, HEADING, RED, SKY, STRONG};

const TIMER_LINES: i32 = 2;
const LEGEND_LINES: i32 = 2;
const WIDEST_BANNER: i32 = 57;

impl Table {
    pub fn draw(&mut self, canvas: &mut Canvas, area: Area, is_submitting: bool) {
        let (mut board, side) = beside_board(area);
        if let Some(timer) = self.timer {
            board.height -= TIMER_LINES;
            timer.draw(canvas, Area::new(board.x + 3, board.bottom(), board.width - 5, TIMER_LINES));
        }
        let (mut scene, mut highlights, mut notes) = (self.view().scene(), Highlights::default(), Vec::new());
        if let Some(hand) = &self.hand {
            let mut preview = hand.plan.preview();
            if preview.scene.marks.is_empty() {
                preview.scene.marks = scene.marks;
            }
            (scene, notes) = (preview.scene, preview.story.notes);
            highlights = if is_submitting { highlights } else { hand.highlights() };
        }
        // A field's letters must be known at every turn, and beside the board they might be cut off.
        let has_footer = scene.controls == Controls::Slider && self.timer.is_none();
        if has_footer {
            board.height -= LEGEND_LINES;
            let mut footer =
                Column::new(Area::new(board.x + 3, board.bottom(), board.width - 3, LEGEND_LINES));
            footer.flow(legend(&scene, canvas.coloured));
            footer.draw(canvas);
        }
        let mut camera = self.camera;
        let frame = self.projector.frame(&scene);
        if let Some(frame) = &frame {
            highlights = Highlights::default();
            frame.marks.keys().for_each(|&cell| camera.follow(cell));
        }
        let shown = frame.as_ref().unwrap_or(&scene);
        Board { scene: shown, highlights: &highlights }.draw(canvas, board, &mut camera);
        self.camera.look_from(camera);
        let mut column = self.sidebar(shown, &notes, is_submitting, side, canvas.coloured);
        if !has_footer {
            column.gap();
            column.flow(legend(&scene, canvas.coloured));
        }
        column.draw(canvas);

        if let Some(entry) = self.question {
            let question = if entry == "resign" { "Resign this game?" } else { "Accept the draw?" };
            let place = board.centred(32, 6);
            canvas.frame(place, HEADING);
            canvas.label(place.x + 15, place.y + 2, question, STRONG);
            canvas.label(place.x + 15, place.y + 3, "It cannot be taken back.", STRONG.not_bold());
        } else if !self.banner_hidden && frame.is_none() {
            self.draw_banner(canvas, board, &self.view());
        }
    }

    fn draw_banner(&self, canvas: &mut Canvas, board: Area, view: &View) {
        let Some(outcome) = view.position().outcome() else { return };
        let (word, colour) = match (outcome, view.won_by(Some(self.key.public()))) {
            (Outcome::Finished, _) => ("THE END", SKY),
            (Outcome::Won(_), _) if view.game().seat_of(self.key.public()).is_none() => ("THE END", SKY),
            (_, Some(true)) => ("VICTORY", GREEN),
            (_, Some(false)) => ("DEFEAT", RED),
            (_, None) => ("DRAW", AMBER),
        };
        let width = (board.width - 4).min(WIDEST_BANNER);
        let reason = wrap(&view.status(), width - 4);
        let place = board.centred(width, lettering::HEIGHT + 4 + reason.len() as i32);
        let style = Style::new().fg(colour).bold();
        canvas.frame(place, style);
        lettering::draw(canvas, Area { y: place.y + 2, ..place }, word, style);
        for (y, line) in (place.y + 2 + lettering::HEIGHT..).zip(&reason) {
            canvas.label(place.x + (width - 1) / 2, y, line, STRONG);
        }
    }
}
