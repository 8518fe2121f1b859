//! Logs that are correctly signed but arbitrary: mostly legal turns, to get deep into a game, and then anything.

#![no_main]

use pbm::log::{LogError, Mode};
use pbm::notation::Cell;
use pbm::referee::{Awaits, Match};

libfuzzer_sys::fuzz_target!(|input: ([u8; 2], Vec<[u8; 2]>, [u8; 5], &str)| {
    let (terms, choices, [kind, cells @ ..], text) = input;
    let Some((mut game, invitation)) = pbm_fuzz::start(terms) else { return };
    let keys = [1, 2].map(pbm_fuzz::key);
    let key_for = |game: &Match| {
        let is_guest = game.view(None).awaits().is_some_and(|(_, side)| side != invitation.side);
        &keys[usize::from(is_guest && invitation.mode == Mode::TwoPlayer)]
    };
    for [first, second] in choices.into_iter().take(120) {
        let key = key_for(&game);
        let view = game.view(Some(key));
        let orders = view.position().orders();
        let pick = |choice: u8| orders[usize::from(choice) * orders.len() / 256];
        let entries = match view.awaits() {
            None => break,
            Some((Awaits::Join, _)) => vec!["join".to_owned()],
            Some((Awaits::Reveal, _)) => vec!["reveal".to_owned()],
            Some(_) if second == 255 => vec![format!("{}+offer", pick(first)), pick(first).to_string()],
            Some(_) if second == 254 => vec!["accept".to_owned(), "resign".to_owned()],
            Some(_) => vec![format!("{}+{}", pick(first), pick(second)), pick(first).to_string()],
        };
        let entry =
            entries.iter().find(|entry| view.position().resolve(entry).is_ok()).unwrap_or(&entries[0]);
        game = game.play(key, entry, [1; 16]).unwrap();
    }
    assert!(pbm_fuzz::check(&game.log().to_string()).is_some());

    let cell = |at: usize| Cell::new(cells[at] % 32 + 1, cells[at + 1] % 32 + 1);
    let entry = match kind % 4 {
        0 => text.to_owned(),
        1 => format!("{}-{}{text}", cell(0), cell(2)),
        2 => format!("{}x{}{text}", cell(0), cell(2)),
        _ => game
            .view(Some(key_for(&game)))
            .position()
            .orders()
            .last()
            .map_or(String::new(), |order| format!("{order}x{}", cell(0))),
    };
    let typed = game.draft(key_for(&game), &entry).map(|draft| draft.entry().to_owned());
    let mut log = game.log().clone();
    log.sign_unchecked(&entry, key_for(&game), [1; 16]);
    match Match::verify(&log.to_string()) {
        Ok(_) => assert_eq!(typed, Ok(entry)),
        Err(LogError::IllegalTurn { .. }) => assert_ne!(typed, Ok(entry)),
        Err(_) => {}
    }
});
