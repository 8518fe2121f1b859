//! Square tiles of landscape.

use crate::scene::Ground;

pub fn colour(ground: Ground) -> &'static str {
    match ground {
        Ground::Plain => "#3b4d73",
        Ground::Special => "#6479a6",
        Ground::Grass => "#b9d28a",
        Ground::Forest => "#8fba72",
        Ground::Hill => "#d5cb8c",
        Ground::Water => "#7dbbdd",
        Ground::Mountain => "#a9a79d",
    }
}

/// What grows or stands on the ground.
fn scenery(ground: Ground) -> &'static str {
    match ground {
        Ground::Plain | Ground::Special | Ground::Grass => "",
        Ground::Forest => concat!(
            r##"<path d="M-20 10V22M19 26V39" stroke="#6a4a2c" stroke-width="7"/>"##,
            r##"<path d="M-20-41-5-15H-11L2 10H-42L-29-15H-35Z" fill="#3f7d4a"/>"##,
            r##"<path d="M19-27 35 0H28L42 27H-4L10 0H3Z" fill="#2f6a3e"/>"##,
        ),
        Ground::Hill => concat!(
            r##"<path d="M-14 8Q14-56 43 8Z" fill="#b39a5b"/>"##,
            r##"<path d="M-43 31Q-10-42 26 31Z" fill="#c2a766" stroke="#9b8146" stroke-width="3"/>"##,
            r##"<path d="M-24 14Q-17 4-10 3" fill="none" stroke="#e6d9a3" stroke-width="4"/>"##,
        ),
        Ground::Water => {
            r##"<path d="M-36-16q9-10 18 0t18 0M0 20q9-10 18 0t18 0" fill="none" stroke="#c4e4f4" stroke-width="5"/>"##
        }
        Ground::Mountain => concat!(
            r##"<path d="M2 38 24-12 46 38Z" fill="#66656a"/>"##,
            r##"<path d="M-45 38-9-40 28 38Z" fill="#7e7d82"/><path d="M-9-40 28 38H0Z" fill="#595860"/>"##,
            r##"<path d="M-9-40 4-13-4-18-10-9-15-18-21-14Z" fill="#fff"/>"##,
        ),
    }
}

pub fn tile(ground: Ground) -> String {
    format!(r#"<path d="M-50-50H50V50H-50Z" fill="{}"/>{}"#, colour(ground), scenery(ground))
}
