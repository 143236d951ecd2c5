import { useState } from "react";
import { usePreference } from "../browser/stored";
import { useAttendance } from "../match/attendance";
import { useScreen } from "../match/screen";
import { COURSES, progressKey } from "./courses";

/** In a guided match, the lesson that is due. It is learnt once read, or once its decision is made. */
export function Guide() {
  const { match, view, seat } = useScreen();
  const [learnt, setLearnt] = usePreference<string[] | null>(progressKey(match), null);
  const lessons = COURSES[useAttendance().info.game]?.lessons ?? [];
  const lesson =
    learnt && seat !== null
      ? lessons.find(({ title, isDue }) => !learnt.includes(title) && isDue(view))
      : undefined;

  const [shown, setShown] = useState({ lesson, prompt: view.prompt?.id });
  if (shown.lesson !== lesson || shown.prompt !== view.prompt?.id) {
    const answered = shown.prompt !== undefined && shown.prompt !== view.prompt?.id;
    if (learnt && shown.lesson && answered) setLearnt([...learnt, shown.lesson.title]);
    setShown({ lesson, prompt: view.prompt?.id });
  }

  if (!learnt || !lesson) return null;
  return (
    <section className="panel guide" aria-label="Guide" aria-live="polite">
      <h2>{lesson.title}</h2>
      <p>{lesson.text}</p>
      <div className="row">
        <span className="hint grow">
          Lesson {learnt.length + 1} of {lessons.length}
        </span>
        <button type="button" className="quiet" onClick={() => setLearnt(null)}>
          Stop the guide
        </button>
        <button type="button" onClick={() => setLearnt([...learnt, lesson.title])}>
          Got it
        </button>
      </div>
    </section>
  );
}
