//! Any text, as a log and as a typed turn.

#![no_main]

use pbm::log::Log;
use pbm::notation::Turn;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(log) = text.parse::<Log>() {
        assert_eq!(log.to_string(), text);
    }
    if let Some(turn) = Turn::typed(text).ok().filter(|turn| !turn.orders.is_empty()) {
        assert_eq!(Turn::typed(&turn.to_string()), Ok(turn));
    }
    pbm_fuzz::check(text);
});
