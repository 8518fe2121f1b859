//! Lets the bot play every game, and writes a picture from the middle of each and a replay of all of it.
//!
//! Run it as `cargo run --example pictures -- FOLDER`. Keys and seeds are fixed, so the games are too.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use pbm::game::Rules;
use pbm::log::{Mode, SecretKey};
use pbm::referee::{Invitation, Match};
use pbm::{bot, games, render};

fn played(rules: &'static Rules, key: &SecretKey) -> Result<Match, Box<dyn Error>> {
    let mut invitation = Invitation::new(rules, [7; 8]);
    invitation.mode = Mode::Hotseat;
    if rules.name() == "homebase" {
        invitation.options.push(("map".to_owned(), "rivers".to_owned()));
    }
    let mut game = Match::start(&invitation, key, [0; 16])?;
    for seed in 0.. {
        let Some(turn) = bot::choose(game.view(None).position(), seed, |nodes| nodes >= 300) else { break };
        game = game.play(key, &turn.to_string(), [0; 16])?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write to")?);
    fs::create_dir_all(&folder)?;
    let key = SecretKey::from_bytes([1; 32]);
    // Postal rules share their game's pictures.
    for rules in games::ALL.iter().filter(|rules| rules.classic().is_none()) {
        let game = played(rules, &key)?;
        let file = folder.join(rules.name());
        let turns = game.view(None).position().turns();
        // In Homebase the first armies are then in the field.
        let latest = if rules.name() == "homebase" { 11 } else { 41 };
        let scene = game.view_at((turns / 2).min(latest)).ok_or("the game has no middle")?.scene();
        fs::write(file.with_extension("svg"), render::svg(&scene))?;
        #[cfg(feature = "png")]
        fs::write(file.with_extension("png"), render::png(&scene)?)?;
        fs::write(file.with_extension("html"), render::html(&game.film(None)))?;
        println!("{}: {turns} turns", file.display());
    }

    // A replay tells the ending from its viewer's side.
    let rival = SecretKey::from_bytes([2; 32]);
    let game = Match::start(&Invitation::new(&games::HOMEBASE, [7; 8]), &key, [0; 16])?;
    let game = game.play(&key, "scout", [0; 16])?.play(&rival, "resign", [1; 16])?;
    fs::write(folder.join("won.html"), render::html(&game.film(Some(key.public()))))?;
    fs::write(folder.join("lost.html"), render::html(&game.film(Some(rival.public()))))?;
    Ok(())
}
