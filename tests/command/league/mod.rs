//! Leagues, through the real binary. `tests/browser/league.test.js` plays a whole one, with a member in the page.

mod club;
mod mailing;
mod organising;
mod pasting;
mod playing;
mod publishing;
mod season;
mod second_games;
mod signing_up;
mod vectors;
