//! The macros with which the tables of actions are written.

/// Makes a table of functions, each with its name for the report of a failure.
macro_rules! named {
    ($($function:path),* $(,)?) => {
        &[$($crate::program::LabelledFunction { name: stringify!($function), function: $function }),*]
    };
}

/// Calls an entry point, and notes in the transcript what it returns and writes. Each argument is an
/// `ArgumentMaker`, such as a range of numbers to choose from.
macro_rules! call {
    ($run:ident, $function:ident($($argument:expr),* $(,)?)) => {{
        $run.trace(format_args!(concat!(stringify!($function), "(")));
        // SAFETY: each kind of argument gives a pointer that is valid for its place in the call.
        let result = unsafe {
            $function($($crate::entry_points::arguments::ArgumentMaker::make(&$argument, $run)),*)
        };
        $run.end_call(stringify!($function), &result);
        result
    }};
}

/// Makes a table of actions, one for each row of the form `[functions] (arguments) => capabilities;`. The
/// action calls one of the functions. If the row has an arrow, it then usually enables one of the
/// capabilities.
macro_rules! calls {
    ($([$($function:ident)+] $arguments:tt $(=> $capability:expr)?;)*) => {
        &[$(|run| {
            let variants: &[Action] = &[$(|run| _ = call!(run, $function $arguments)),+];
            perform(run, variants);
            $(if !run.random.one_in(4) {
                call!(run, glEnable($capability));
            })?
        }),*]
    };
}
