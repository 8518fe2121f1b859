//! The `pbm` command.

fn main() -> std::process::ExitCode {
    pbm::run_command_line()
}
