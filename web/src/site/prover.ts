// Z3, as its makers build it for npm, but in the solver's own thread.
//
// A timer of Z3's is a thread, and threads need headers that a static host may not send. So a
// check is bounded by Z3's count of its own steps, and names a tactic that sets no timer.

declare function importScripts(path: string): void;
/** That script defines it. It adds the functions to its argument. */
declare function initZ3(settings: object): void;

interface Z3 {
  _Z3_mk_config(): number;
  _Z3_del_config(config: number): void;
  _Z3_mk_context(config: number): number;
  _Z3_del_context(context: number): void;
  _set_noop_error_handler(context: number): void;
  _Z3_eval_smtlib2_string(context: number, script: number): number;
  _malloc(size: number): number;
  _free(at: number): void;
  HEAPU8: Uint8Array;
}

const STEPS_PER_SECOND = 400_000;
const CHECK = "(check-sat-using (then simplify propagate-values solve-eqs smt))";

function startZ3(module: WebAssembly.Module): Z3 {
  importScripts("z3.js");
  const z3 = {
    instantiateWasm(imports: WebAssembly.Imports, receive: (...made: object[]) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance, module);
      return instance.exports;
    },
  };
  initZ3(z3);
  return z3 as unknown as Z3;
}

function evaluate(z3: Z3, context: number, commands: string): string {
  const bytes = new TextEncoder().encode(`${commands}\0`);
  const at = z3._malloc(bytes.length);
  z3.HEAPU8.set(bytes, at);
  const said = z3._Z3_eval_smtlib2_string(context, at);
  z3._free(at);
  return new TextDecoder().decode(z3.HEAPU8.slice(said, z3.HEAPU8.indexOf(0, said)));
}

export class Prover {
  private z3?: Z3;

  /** What Z3 says of a script, with the model if that is "sat"; or else why it said nothing. */
  check(module: WebAssembly.Module, script: string, seconds: number): string {
    try {
      const z3 = (this.z3 ??= startZ3(module));
      const config = z3._Z3_mk_config();
      const context = z3._Z3_mk_context(config);
      z3._Z3_del_config(config);
      z3._set_noop_error_handler(context);
      const steps = Math.max(1, Math.round(seconds * STEPS_PER_SECOND));
      const commands = `(set-option :rlimit ${steps})\n${script.replace(/^\(check-sat\)$/m, CHECK)}`;
      let said = evaluate(z3, context, commands);
      if (said.trim() === "sat") said += evaluate(z3, context, "(get-model)");
      z3._Z3_del_context(context);
      return said;
    } catch (error) {
      // It was stopped halfway, so nothing that it says from now on could be trusted.
      this.z3 = undefined;
      return String(error);
    }
  }
}
