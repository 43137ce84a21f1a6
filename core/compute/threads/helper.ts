/** A thread that runs parts of the main thread's ops. It loads neither TensorFlow.js nor a model. */
import { workerData } from "node:worker_threads";
import { Board } from "./board.ts";

new Board(workerData).serve();
