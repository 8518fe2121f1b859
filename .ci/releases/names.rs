//! Each item of the library that a release's manual names in a sentence.
//! (`ts_rs::TS` is of another crate.)

#![allow(unused_imports)]

use pbm::game::{Outcome, Phase};
use pbm::referee::Match;
use pbm::{games, render};

fn main() {
    use pbm::bot::choose;
    use pbm::bot::choose_as;
    use pbm::game::Game;
    use pbm::review::Review;

    let _ = (Match::start, Match::verify, Match::verify_among, Match::film);
    let _ = (Outcome::Finished, Phase::MidTurn, &games::ALL);
    let _ = (render::svg, render::png, render::html);
}
