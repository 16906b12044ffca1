using System.Collections.Generic;
using System.Linq;
using UnityEngine.UI;

namespace UnityEngine.EventSystems
{
    public interface IEventSystemHandler { }

    public interface IPointerEnterHandler : IEventSystemHandler { void OnPointerEnter(PointerEventData eventData); }

    public interface IPointerExitHandler : IEventSystemHandler { void OnPointerExit(PointerEventData eventData); }

    public interface IPointerDownHandler : IEventSystemHandler { void OnPointerDown(PointerEventData eventData); }

    public interface IPointerUpHandler : IEventSystemHandler { void OnPointerUp(PointerEventData eventData); }

    public interface IPointerClickHandler : IEventSystemHandler { void OnPointerClick(PointerEventData eventData); }

    public struct RaycastResult
    {
        public GameObject gameObject { get; set; }
    }

    public class BaseEventData { }

    public class PointerEventData : BaseEventData
    {
        public PointerEventData(EventSystem eventSystem) { }

        public Vector2 position { get; set; }
        public int clickCount { get; set; }
        public GameObject pointerPress { get; set; }
        public RaycastResult pointerCurrentRaycast { get; set; }
        public RaycastResult pointerPressRaycast { get; set; }
    }

    public class EventSystem : MonoBehaviour
    {
        public static EventSystem current => Application.isPlaying ? FindAnyObjectByType<EventSystem>() : null;

        /// <summary>The topmost comes first.</summary>
        public void RaycastAll(PointerEventData eventData, List<RaycastResult> raycastResults)
        {
            var graphics = FindObjectsOfType<Canvas>().SelectMany(canvas => canvas.GetComponentsInChildren<Graphic>()).Reverse();
            raycastResults.Clear();
            raycastResults.AddRange(graphics.Where(graphic => graphic.raycastTarget && ((StandIn.IOverlay)graphic).Area.Contains(eventData.position))
                .Select(graphic => new RaycastResult { gameObject = graphic.gameObject }));
        }
    }

    public static class ExecuteEvents
    {
        public delegate void EventFunction<T1>(T1 handler, BaseEventData eventData);

        public static EventFunction<IPointerEnterHandler> pointerEnterHandler => (handler, data) => handler.OnPointerEnter((PointerEventData)data);
        public static EventFunction<IPointerExitHandler> pointerExitHandler => (handler, data) => handler.OnPointerExit((PointerEventData)data);
        public static EventFunction<IPointerDownHandler> pointerDownHandler => (handler, data) => handler.OnPointerDown((PointerEventData)data);
        public static EventFunction<IPointerUpHandler> pointerUpHandler => (handler, data) => handler.OnPointerUp((PointerEventData)data);
        public static EventFunction<IPointerClickHandler> pointerClickHandler => (handler, data) => handler.OnPointerClick((PointerEventData)data);

        /// <summary>What a handler throws is logged.</summary>
        public static bool Execute<T>(GameObject target, BaseEventData eventData, EventFunction<T> functor) where T : IEventSystemHandler
        {
            var handlers = HandlersOf<T>(target);
            handlers.ForEach(handler => StandIn.Engine.Call(() => functor(handler, eventData)));
            return handlers.Count > 0;
        }

        public static GameObject ExecuteHierarchy<T>(GameObject root, BaseEventData eventData, EventFunction<T> callbackFunction) where T : IEventSystemHandler =>
            GetEventHandler<T>(root) is { } handler && Execute(handler, eventData, callbackFunction) ? handler : null;

        public static GameObject GetEventHandler<T>(GameObject root) where T : IEventSystemHandler =>
            HandlersOf<T>(root).Count > 0 ? root : root.transform.parent ? GetEventHandler<T>(root.transform.parent.gameObject) : null;

        static List<T> HandlersOf<T>(GameObject target) => target.GetComponents<Behaviour>().Where(part => part.isActiveAndEnabled).OfType<T>().ToList();
    }
}
