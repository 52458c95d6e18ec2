// Stand-ins for the browser's speech objects and microphone, which tests drive through `speech`.
window.speech = { session: null, started: 0, said: [], utterance: null, voice: "works" };

class Recognition {
  results = [];

  start() {
    speech.session = this;
    speech.started += 1;
    setTimeout(() => (speech.error ? this.fail(speech.error) : this.onstart?.()));
  }

  stop() {
    setTimeout(() => this.onend?.());
  }

  abort() {
    if (speech.session === this) speech.session = null;
  }

  fail(error) {
    this.onerror?.({ error });
    this.onend?.();
  }

  /** Like the real one, it reports every result of the session each time. */
  hear(transcript, isFinal = true) {
    this.results = this.results.filter((result) => result.isFinal);
    this.results.push(Object.assign([{ transcript }], { isFinal }));
    this.onresult({ results: this.results });
  }
}
window.SpeechRecognition = window.webkitSpeechRecognition = Recognition;

speechSynthesis.speak = (utterance) => {
  speech.utterance = utterance;
  speech.said.push({ text: utterance.text, overheard: speech.session !== null });
  if (speech.voice === "none") utterance.onerror({ error: "synthesis-failed" });
  if (speech.voice === "works") utterance.onstart();
};

navigator.mediaDevices.getUserMedia = async () => {
  if (speech.microphoneError) throw new DOMException("", speech.microphoneError);
  const context = new AudioContext();
  const output = context.createMediaStreamDestination();
  speech.track = output.stream.getAudioTracks()[0];
  speech.hum = (seconds) => {
    const note = context.createOscillator();
    note.connect(output);
    note.start();
    note.stop(context.currentTime + seconds);
    return new Promise((resolve) => (note.onended = () => resolve()));
  };
  const room = new ConstantSourceNode(context, { offset: 0.0001 });
  room.connect(output);
  room.start();
  return output.stream;
};
